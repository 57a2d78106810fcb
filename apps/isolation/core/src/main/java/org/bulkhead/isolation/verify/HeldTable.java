package org.bulkhead.isolation.verify;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One table's rules, filed by input port, addresses and ports, so that following a packet does not read them all. */
final class HeldTable {
    private static final List<Header> KEY =
            List.of(Header.IN_PORT, Header.SOURCE, Header.DESTINATION, Header.SOURCE_PORT, Header.DESTINATION_PORT);

    private final ListMultimap<List<MaskedValue>, HeldRule> byKey = ArrayListMultimap.create();
    private final ListMultimap<MaskedValue, HeldRule> keyedByPort = ArrayListMultimap.create();
    private final List<HeldRule> others = new ArrayList<>();

    void add(HeldRule rule) {
        if (hasKey(rule.match)) {
            byKey.put(key(rule.match), rule);
            keyedByPort.put(rule.match.get(Header.IN_PORT), rule);
        } else {
            others.add(rule);
        }
    }

    /** The rules that take some of these packets, whose input port must be given. */
    Stream<HeldRule> taking(Map<Header, MaskedValue> packets) {
        List<HeldRule> keyed = hasKey(packets) ? byKey.get(key(packets)) : keyedByPort.get(packets.get(Header.IN_PORT));
        return Stream.concat(keyed.stream(), others.stream()).filter(rule -> rule.takesSome(packets));
    }

    /** Whether one rule above this priority takes them all. */
    boolean hides(Map<Header, MaskedValue> packets, int priority) {
        List<HeldRule> keyed = hasKey(packets) ? byKey.get(key(packets)) : List.of();
        return Stream.concat(keyed.stream(), others.stream())
                .anyMatch(rule -> rule.priority > priority && rule.takesAll(packets));
    }

    private static boolean hasKey(Map<Header, MaskedValue> fields) {
        return KEY.stream().map(fields::get).allMatch(values -> values != null && values.isExact());
    }

    private static List<MaskedValue> key(Map<Header, MaskedValue> fields) {
        return KEY.stream().map(fields::get).collect(Collectors.toList());
    }
}
