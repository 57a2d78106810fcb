package org.bulkhead.isolation.verify;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.southbound.api.HeaderField;
import org.bulkhead.southbound.api.InstalledFlow;
import org.bulkhead.southbound.api.MaskedValue;

/** One table's rules, filed by input port, addresses and ports, so that following a packet does not read them all. */
final class TableSnapshot {
    private static final List<HeaderField> KEY = List.of(
            HeaderField.IN_PORT,
            HeaderField.SOURCE,
            HeaderField.DESTINATION,
            HeaderField.SOURCE_PORT,
            HeaderField.DESTINATION_PORT);

    private final ListMultimap<List<MaskedValue>, InstalledFlow> byKey = ArrayListMultimap.create();
    private final ListMultimap<MaskedValue, InstalledFlow> keyedByPort = ArrayListMultimap.create();
    private final List<InstalledFlow> others = new ArrayList<>();

    void add(InstalledFlow rule) {
        if (hasKey(rule.match)) {
            byKey.put(key(rule.match), rule);
            keyedByPort.put(rule.match.get(HeaderField.IN_PORT), rule);
        } else {
            others.add(rule);
        }
    }

    /** The rules that take some of these packets, whose input port must be given. */
    Stream<InstalledFlow> taking(Map<HeaderField, MaskedValue> packets) {
        List<InstalledFlow> keyed =
                hasKey(packets) ? byKey.get(key(packets)) : keyedByPort.get(packets.get(HeaderField.IN_PORT));
        return Stream.concat(keyed.stream(), others.stream()).filter(rule -> PacketSet.overlap(rule.match, packets));
    }

    /** Whether one rule above this priority takes them all. */
    boolean hides(Map<HeaderField, MaskedValue> packets, int priority) {
        List<InstalledFlow> keyed = hasKey(packets) ? byKey.get(key(packets)) : List.of();
        return Stream.concat(keyed.stream(), others.stream())
                .anyMatch(rule -> rule.priority > priority && !rule.narrower && PacketSet.contain(rule.match, packets));
    }

    private static boolean hasKey(Map<HeaderField, MaskedValue> fields) {
        return KEY.stream().map(fields::get).allMatch(values -> values != null && values.isExact());
    }

    private static List<MaskedValue> key(Map<HeaderField, MaskedValue> fields) {
        return KEY.stream().map(fields::get).collect(Collectors.toList());
    }
}
