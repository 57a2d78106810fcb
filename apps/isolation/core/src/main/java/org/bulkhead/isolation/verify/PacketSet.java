package org.bulkhead.isolation.verify;

import com.google.common.collect.ImmutableList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onosproject.net.ConnectPoint;

/** Packets from one access port that have gone the same way so far. Immutable. A missing field can be anything. */
final class PacketSet {
    final ConnectPoint from;
    /** What the sender must put in them. */
    final Map<Header, MaskedValue> sent;
    /** The fields that no longer depend on what was sent. */
    final Map<Header, MaskedValue> written;

    final boolean inspected;
    final List<Lookup> lookups;

    PacketSet(ConnectPoint from) {
        this(from, Map.of(), Map.of(), false, List.of());
    }

    private PacketSet(
            ConnectPoint from,
            Map<Header, MaskedValue> sent,
            Map<Header, MaskedValue> written,
            boolean inspected,
            List<Lookup> lookups) {
        this.from = from;
        this.sent = sent;
        this.written = written;
        this.inspected = inspected;
        this.lookups = lookups;
    }

    static boolean overlap(Map<Header, MaskedValue> match, Map<Header, MaskedValue> packets) {
        return match.entrySet().stream()
                .allMatch(field -> field.getValue().overlaps(packets.getOrDefault(field.getKey(), field.getValue())));
    }

    static boolean contain(Map<Header, MaskedValue> match, Map<Header, MaskedValue> packets) {
        return match.entrySet().stream()
                .allMatch(field ->
                        packets.containsKey(field.getKey()) && field.getValue().contains(packets.get(field.getKey())));
    }

    /** The fields as a switch now sees them. */
    Map<Header, MaskedValue> current() {
        return merged(sent, written);
    }

    /** Those of them that have these values. */
    Optional<PacketSet> matching(Map<Header, MaskedValue> match) {
        if (!overlap(match, current())) {
            return Optional.empty();
        }
        Map<Header, MaskedValue> asSent = merged(sent, Map.of());
        Map<Header, MaskedValue> asWritten = merged(written, Map.of());
        match.forEach((field, values) ->
                (written.containsKey(field) ? asWritten : asSent).merge(field, values, MaskedValue::intersect));
        return Optional.of(new PacketSet(
                from,
                asSent.equals(sent) ? sent : asSent,
                asWritten.equals(written) ? written : asWritten,
                inspected,
                lookups));
    }

    /** What a firewall has inspected is another connection once its addresses or ports are changed. */
    PacketSet with(Header field, MaskedValue values) {
        return new PacketSet(
                from, sent, merged(written, Map.of(field, values)), inspected && !field.isPartOfConnection(), lookups);
    }

    PacketSet inspected() {
        return new PacketSet(from, sent, written, true, lookups);
    }

    /** Those that a rule takes, or with null those that no rule takes. Empty if one rule above it takes them all. */
    Optional<PacketSet> takenBy(HeldTable table, HeldRule rule) {
        return matching(rule == null ? Map.of() : rule.match)
                .map(taken -> new PacketSet(
                        from,
                        taken.sent,
                        taken.written,
                        inspected,
                        ImmutableList.<Lookup>builder()
                                .addAll(lookups)
                                .add(new Lookup(table, rule, taken.written))
                                .build()))
                // When they narrow, a rule in an earlier table can come to take them all.
                .filter(taken -> taken.lookups.stream()
                        .skip(taken.sent.equals(sent) ? lookups.size() : 0)
                        .noneMatch(lookup -> lookup.isHidden(taken.sent)));
    }

    private static Map<Header, MaskedValue> merged(Map<Header, MaskedValue> first, Map<Header, MaskedValue> second) {
        Map<Header, MaskedValue> both = new EnumMap<>(Header.class);
        both.putAll(first);
        both.putAll(second);
        return both;
    }

    /** One table on their way. */
    static final class Lookup {
        /** Null for a table miss. */
        final HeldRule rule;

        private final HeldTable table;
        private final Map<Header, MaskedValue> written;

        Lookup(HeldTable table, HeldRule rule, Map<Header, MaskedValue> written) {
            this.table = table;
            this.rule = rule;
            this.written = written;
        }

        boolean isHidden(Map<Header, MaskedValue> sent) {
            return table.hides(merged(sent, written), rule == null ? -1 : rule.priority);
        }
    }
}
