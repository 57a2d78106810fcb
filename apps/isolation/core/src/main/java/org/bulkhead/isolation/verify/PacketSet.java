package org.bulkhead.isolation.verify;

import com.google.common.collect.ImmutableList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.Conntrack;
import org.bulkhead.southbound.api.HeaderField;
import org.bulkhead.southbound.api.InstalledFlow;
import org.bulkhead.southbound.api.MaskedValue;
import org.onosproject.net.ConnectPoint;

/** Packets from one access port that have gone the same way so far. Immutable. A missing field can be anything. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
final class PacketSet {

    final ConnectPoint from;
    /** What the sender must put in them. */
    final Map<HeaderField, MaskedValue> sent;
    /** The fields that no longer depend on what was sent. */
    final Map<HeaderField, MaskedValue> written;

    final boolean inspected;
    /** The bits of {@link Conntrack} that an earlier switch on their way has found set. */
    final int tracked;

    final List<Lookup> lookups;

    PacketSet(ConnectPoint from) {
        this(from, Map.of(), Map.of(), false, 0, List.of());
    }

    static boolean overlap(Map<HeaderField, MaskedValue> match, Map<HeaderField, MaskedValue> packets) {
        return match.entrySet().stream()
                .allMatch(field -> field.getValue().overlaps(packets.getOrDefault(field.getKey(), field.getValue())));
    }

    static boolean contain(Map<HeaderField, MaskedValue> match, Map<HeaderField, MaskedValue> packets) {
        return match.entrySet().stream()
                .allMatch(field ->
                        packets.containsKey(field.getKey()) && field.getValue().contains(packets.get(field.getKey())));
    }

    /** The fields as a switch now sees them. */
    Map<HeaderField, MaskedValue> current() {
        return merged(sent, written);
    }

    /** Those of them that have these values. */
    Optional<PacketSet> matching(Map<HeaderField, MaskedValue> match) {
        if (!overlap(match, current())) {
            return Optional.empty();
        }
        Map<HeaderField, MaskedValue> asSent = merged(sent, Map.of());
        Map<HeaderField, MaskedValue> asWritten = merged(written, Map.of());
        match.forEach((field, values) ->
                (written.containsKey(field) ? asWritten : asSent).merge(field, values, MaskedValue::intersect));
        return Optional.of(new PacketSet(
                from,
                asSent.equals(sent) ? sent : asSent,
                asWritten.equals(written) ? written : asWritten,
                inspected,
                tracked,
                lookups));
    }

    /** What a firewall has inspected is another connection once its addresses or ports are changed. */
    PacketSet with(HeaderField field, MaskedValue values) {
        return new PacketSet(
                from,
                sent,
                merged(written, Map.of(field, values)),
                inspected && !field.isPartOfConnection(),
                field.isPartOfConnection() ? 0 : state(),
                lookups);
    }

    /** The bits of {@link Conntrack} that are known to be set, at the last switch that looked. */
    int state() {
        int here = written.containsKey(HeaderField.CT_STATE)
                ? written.get(HeaderField.CT_STATE).value.intValue()
                : 0;
        return here == 0 ? tracked : here;
    }

    PacketSet inspected() {
        return new PacketSet(from, sent, written, true, tracked, lookups);
    }

    /** Those that a rule takes, or with null those that no rule takes. Empty if one rule above it takes them all. */
    Optional<PacketSet> takenBy(TableSnapshot table, InstalledFlow rule) {
        return matching(rule == null ? Map.of() : rule.match)
                .map(taken -> new PacketSet(
                        from,
                        taken.sent,
                        taken.written,
                        inspected,
                        tracked,
                        ImmutableList.<Lookup>builder()
                                .addAll(lookups)
                                .add(new Lookup(rule, table, taken.written))
                                .build()))
                // When they narrow, a rule in an earlier table can come to take them all.
                .filter(taken -> taken.lookups.stream()
                        .skip(taken.sent.equals(sent) ? lookups.size() : 0)
                        .noneMatch(lookup -> lookup.isHidden(taken.sent)));
    }

    private static Map<HeaderField, MaskedValue> merged(
            Map<HeaderField, MaskedValue> first, Map<HeaderField, MaskedValue> second) {
        Map<HeaderField, MaskedValue> both = new EnumMap<>(HeaderField.class);
        both.putAll(first);
        both.putAll(second);
        return both;
    }

    /** One table on their way. */
    @RequiredArgsConstructor
    static final class Lookup {
        /** Null for a table miss. */
        final InstalledFlow rule;

        private final TableSnapshot table;
        private final Map<HeaderField, MaskedValue> written;

        boolean isHidden(Map<HeaderField, MaskedValue> sent) {
            return table.hides(merged(sent, written), rule == null ? -1 : rule.priority);
        }
    }
}
