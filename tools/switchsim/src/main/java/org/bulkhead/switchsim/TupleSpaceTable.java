package org.bulkhead.switchsim;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Table 0, as one hash table for each mask in use. A look-up costs the same however many rules there are. */
final class TupleSpaceTable {
    private final Map<PackedHeaders, Map<PackedHeaders, List<TableEntry>>> byMask = new HashMap<>();
    private final Set<TableEntry> rules = new LinkedHashSet<>();

    Set<TableEntry> rules() {
        return rules;
    }

    /** The rule of highest priority that takes a frame, or null. */
    TableEntry lookUp(PackedHeaders frame) {
        TableEntry best = null;
        for (Map.Entry<PackedHeaders, Map<PackedHeaders, List<TableEntry>>> entry : byMask.entrySet()) {
            for (TableEntry rule : entry.getValue().getOrDefault(frame.and(entry.getKey()), List.of())) {
                if (rule.match.foreign.isEmpty() && (best == null || rule.priority > best.priority)) {
                    best = rule;
                }
            }
        }
        return best;
    }

    /** The rule with just this one's match and priority, or null. */
    TableEntry withSameMatch(TableEntry wanted) {
        OxmMatch match = wanted.match;
        for (TableEntry rule : byMask.getOrDefault(match.mask, Map.of()).getOrDefault(match.values, List.of())) {
            if (rule.priority == wanted.priority && rule.match.foreign.equals(match.foreign)) {
                return rule;
            }
        }
        return null;
    }

    void add(TableEntry rule) {
        TableEntry twin = withSameMatch(rule);
        if (twin != null) {
            rule.takeCountersOf(twin);
            remove(twin);
        }
        rules.add(rule);
        byMask.computeIfAbsent(rule.match.mask, any -> new HashMap<>())
                .computeIfAbsent(rule.match.values, any -> new ArrayList<>(1))
                .add(rule);
    }

    void remove(TableEntry rule) {
        rules.remove(rule);
        Map<PackedHeaders, List<TableEntry>> byValues = byMask.get(rule.match.mask);
        byValues.computeIfPresent(rule.match.values, (any, same) -> same.remove(rule) && same.isEmpty() ? null : same);
        if (byValues.isEmpty()) {
            byMask.remove(rule.match.mask);
        }
    }
}
