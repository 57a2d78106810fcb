package org.bulkhead.isolation.verify;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One switch's rules, filed by input port, addresses and ports, so that following a packet does not read them all. */
final class HeldTable {
    private static final List<Header> KEY =
            List.of(Header.IN_PORT, Header.SOURCE, Header.DESTINATION, Header.SOURCE_PORT, Header.DESTINATION_PORT);

    private final ListMultimap<List<String>, HeldRule> byKey = ArrayListMultimap.create();
    private final ListMultimap<String, HeldRule> keyedByPort = ArrayListMultimap.create();
    private final List<HeldRule> others = new ArrayList<>();

    HeldTable(List<HeldRule> rules) {
        for (HeldRule rule : rules) {
            if (rule.match.keySet().containsAll(KEY)) {
                byKey.put(key(rule.match), rule);
                keyedByPort.put(rule.match.get(Header.IN_PORT), rule);
            } else {
                others.add(rule);
            }
        }
    }

    /** The rules that take some of these packets, whose input port must be given. */
    Stream<HeldRule> taking(Map<Header, String> packets) {
        List<HeldRule> keyed = packets.keySet().containsAll(KEY)
                ? byKey.get(key(packets))
                : keyedByPort.get(packets.get(Header.IN_PORT));
        return Stream.concat(keyed.stream(), others.stream()).filter(rule -> rule.takesSome(packets));
    }

    private static List<String> key(Map<Header, String> fields) {
        return KEY.stream().map(fields::get).collect(Collectors.toList());
    }
}
