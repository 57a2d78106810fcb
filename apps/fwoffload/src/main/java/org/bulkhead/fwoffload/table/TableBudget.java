package org.bulkhead.fwoffload.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/** Which entries each switch holds, lightest first, and which must be evicted for another. */
final class TableBudget implements TableSpace {
    /** A newcomer must be this much heavier, so that two alike do not take turns. */
    private static final double MARGIN_FACTOR = 2;

    /** The margin for one that has been heavier for so long that it cannot be chance. */
    private static final double STEADY_MARGIN_FACTOR = 1.1;
    /** A change of weight by less than this share is not worth sorting for. */
    private static final double TOLERANCE = 0.05;

    private static final double MARGIN_BYTES_A_SECOND = 1_000;
    private static final Comparator<BypassEntry> LIGHTEST_FIRST = (a, b) -> a.priority != b.priority
            ? Boolean.compare(a.priority, b.priority)
            : a.weight != b.weight ? Double.compare(a.weight, b.weight) : Long.compare(a.serial, b.serial);

    private final Map<String, NavigableSet<BypassEntry>> tables = new HashMap<>();
    private Map<String, Integer> limits = Map.of();
    private int budget;

    void setBudget(int rules) {
        budget = rules;
    }

    void setLimits(Map<String, Integer> rules) {
        limits = Map.copyOf(rules);
    }

    int budgetOf(String name) {
        return Math.min(budget, limits.getOrDefault(name, budget));
    }

    @Override
    public int capacity() {
        return budgetOf(fullest()) / BypassEntry.RULES;
    }

    @Override
    public int free() {
        return freeOn(fullest());
    }

    /** The entries to remove so that the newcomer fits on all switches of its route. Empty if it cannot be done. */
    Optional<List<BypassEntry>> victimsFor(ConnectionRecord newcomer, boolean priority, long now) {
        List<BypassEntry> victims = new ArrayList<>();
        double displaced = 0;
        for (String name : newcomer.route) {
            if (freeOn(name) > 0 || victims.stream().anyMatch(victim -> victim.switches.contains(name))) {
                continue;
            }
            BypassEntry lightest = tables.containsKey(name) ? tables.get(name).first() : null;
            if (lightest == null || lightest.priority && !priority) {
                return Optional.empty();
            }
            if (lightest.priority == priority) {
                boolean steady = newcomer.steadilyOutweighs(lightest.record, STEADY_MARGIN_FACTOR);
                displaced += lightest.weight * (steady ? 1 : MARGIN_FACTOR) + MARGIN_BYTES_A_SECOND;
            }
            victims.add(lightest);
        }
        return newcomer.weight(now) >= displaced ? Optional.of(victims) : Optional.empty();
    }

    /** The lightest entry of a switch that holds more than it may. */
    Optional<BypassEntry> excess() {
        return tables.keySet().stream()
                .filter(name -> freeOn(name) < 0)
                .findFirst()
                .map(name -> tables.get(name).first());
    }

    void add(BypassEntry entry) {
        for (String name : entry.switches) {
            tables.computeIfAbsent(name, absent -> new TreeSet<>(LIGHTEST_FIRST))
                    .add(entry);
        }
    }

    void remove(BypassEntry entry) {
        for (String name : entry.switches) {
            tables.computeIfPresent(name, (same, table) -> table.remove(entry) && table.isEmpty() ? null : table);
        }
    }

    void reweigh(BypassEntry entry, boolean priority, double weight) {
        if (priority != entry.priority || Math.abs(weight - entry.weight) > TOLERANCE * entry.weight) {
            remove(entry);
            entry.priority = priority;
            entry.weight = weight;
            add(entry);
        }
    }

    /** Heaviest first. */
    List<BypassEntry> entries() {
        NavigableSet<BypassEntry> all = new TreeSet<>(LIGHTEST_FIRST.reversed());
        tables.values().forEach(all::addAll);
        return new ArrayList<>(all);
    }

    Map<String, Integer> rules() {
        Map<String, Integer> rules = new TreeMap<>();
        tables.forEach((name, table) -> rules.put(name, table.size() * BypassEntry.RULES));
        return rules;
    }

    private int freeOn(String name) {
        NavigableSet<BypassEntry> table = tables.get(name);
        return budgetOf(name) / BypassEntry.RULES - (table == null ? 0 : table.size());
    }

    /** With no entry anywhere, a name that no switch has, which gets the general budget. */
    private String fullest() {
        String fullest = "";
        for (String name : tables.keySet()) {
            fullest = freeOn(name) < freeOn(fullest) ? name : fullest;
        }
        return fullest;
    }
}
