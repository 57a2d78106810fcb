package org.bulkhead.isolation.verify;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The tables and groups that one switch reports. */
public final class HeldSwitch {
    private final Map<Integer, HeldTable> tables = new HashMap<>();
    /** The actions of each bucket, by the group's id. */
    final Map<Integer, List<List<Action>>> groups;

    public HeldSwitch(List<HeldRule> rules, Map<Integer, List<List<Action>>> groups) {
        rules.forEach(rule -> table(rule.table).add(rule));
        this.groups = Map.copyOf(groups);
    }

    HeldTable table(int id) {
        return tables.computeIfAbsent(id, any -> new HeldTable());
    }
}
