package org.bulkhead.isolation.verify;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.southbound.api.HeaderField;
import org.bulkhead.southbound.api.InstalledFlow;
import org.bulkhead.southbound.api.MaskedValue;

/** One table's rules, filed by the fields that they match exactly, so that following a packet does not read them all. */
final class TableSnapshot {
    private static final List<HeaderField> KEY = List.of(
            HeaderField.IN_PORT,
            HeaderField.SOURCE,
            HeaderField.DESTINATION,
            HeaderField.SOURCE_PORT,
            HeaderField.DESTINATION_PORT);

    /** By those of the key's fields that the rules match exactly. */
    private final Map<List<HeaderField>, List<InstalledFlow>> groups = new LinkedHashMap<>();
    /** For a group and some of its fields, its rules by their values there. Each is made when first needed. */
    private final Table<List<HeaderField>, List<HeaderField>, ListMultimap<List<MaskedValue>, InstalledFlow>> indexes =
            HashBasedTable.create();

    void add(InstalledFlow rule) {
        groups.computeIfAbsent(exactFields(rule.match, KEY), any -> new ArrayList<>())
                .add(rule);
    }

    /** The rules that take some of these packets. */
    Stream<InstalledFlow> taking(Map<HeaderField, MaskedValue> packets) {
        return candidates(groups.keySet(), packets).filter(rule -> PacketSet.overlap(rule.match, packets));
    }

    /** Whether one rule above this priority takes them all. */
    boolean hides(Map<HeaderField, MaskedValue> packets, int priority) {
        return candidates(Sets.filter(groups.keySet(), exactFields(packets, KEY)::containsAll), packets)
                .anyMatch(rule -> rule.priority > priority && !rule.narrower && PacketSet.contain(rule.match, packets));
    }

    private Stream<InstalledFlow> candidates(Set<List<HeaderField>> searched, Map<HeaderField, MaskedValue> packets) {
        return searched.stream().flatMap(group -> {
            List<HeaderField> fields = exactFields(packets, group);
            return indexes
                    .row(group)
                    .computeIfAbsent(
                            fields, any -> Multimaps.index(groups.get(group), rule -> values(rule.match, fields)))
                    .get(values(packets, fields))
                    .stream();
        });
    }

    private static List<HeaderField> exactFields(Map<HeaderField, MaskedValue> values, List<HeaderField> among) {
        return among.stream()
                .filter(field -> values.containsKey(field) && values.get(field).isExact())
                .collect(Collectors.toList());
    }

    private static List<MaskedValue> values(Map<HeaderField, MaskedValue> values, List<HeaderField> fields) {
        return fields.stream().map(values::get).collect(Collectors.toList());
    }
}
