package org.bulkhead.isolation.verify;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bulkhead.southbound.api.FlowAction;
import org.bulkhead.southbound.api.InstalledFlow;

/** The tables and groups that one switch reports. */
public final class SwitchSnapshot {
    private final Map<Integer, TableSnapshot> tables = new HashMap<>();
    /** The actions of each bucket, by the group's id. */
    final Map<Integer, List<List<FlowAction>>> groups;

    public SwitchSnapshot(List<InstalledFlow> rules, Map<Integer, List<List<FlowAction>>> groups) {
        rules.forEach(rule -> table(rule.table).add(rule));
        this.groups = Map.copyOf(groups);
    }

    TableSnapshot table(int id) {
        return tables.computeIfAbsent(id, any -> new TableSnapshot());
    }
}
