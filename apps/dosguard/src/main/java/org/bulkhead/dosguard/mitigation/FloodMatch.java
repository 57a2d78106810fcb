package org.bulkhead.dosguard.mitigation;

import com.google.common.base.Joiner;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import lombok.EqualsAndHashCode;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.northbound.api.Addresses;

/** Some fields of a frame with their values, the rest being wildcards. The input port is not part of it. */
@EqualsAndHashCode(exclude = "fields")
public final class FloodMatch {
    public static final FloodMatch ANY = new FloodMatch(new EnumMap<>(FrameField.class), false);

    /** Whether it is for ARP, neighbour discovery or link discovery. If not, it is for everything else. */
    public final boolean intercepted;

    private final EnumMap<FrameField, FieldValue> values;
    /** The same in arrays, to be tested without an iterator. */
    private final FrameField[] fields;

    private FloodMatch(EnumMap<FrameField, FieldValue> values, boolean intercepted) {
        this.values = values;
        this.intercepted = intercepted;
        fields = values.keySet().toArray(FrameField[]::new);
    }

    /** The chosen fields of a frame, as far as it has them and a switch can match them. */
    public static FloodMatch of(FrameHeaders frame, Predicate<FrameField> chosen) {
        EnumMap<FrameField, FieldValue> values = new EnumMap<>(FrameField.class);
        for (FrameField field : FrameField.ALL) {
            if (field != FrameField.PORT && frame.has(field)) {
                values.put(field, frame.value(field));
            }
        }
        return new FloodMatch(values, frame.isIntercepted()).keeping(chosen);
    }

    public Map<FrameField, FieldValue> values() {
        return Collections.unmodifiableMap(values);
    }

    public boolean has(FrameField field) {
        return values.containsKey(field);
    }

    public boolean covers(FrameHeaders frame) {
        for (FrameField field : fields) {
            FieldValue value = values.get(field);
            if (!frame.has(field) || frame.low(field) != value.low || frame.high(field) != value.high) {
                return false;
            }
        }
        return intercepted == frame.isIntercepted();
    }

    boolean isLinkDiscovery() {
        FieldValue type = values.get(FrameField.ETHER_TYPE);
        return type != null && (type.low == HeaderConstants.LLDP || type.low == HeaderConstants.BDDP);
    }

    /**
     * The widest match that this one may grow to: ARP, LLDP, BDDP, one neighbour-discovery message, or everything else.
     */
    FloodMatch kind() {
        return keeping(field -> false);
    }

    FloodMatch with(FrameField field, FieldValue value) {
        EnumMap<FrameField, FieldValue> more = new EnumMap<>(values);
        more.put(field, value);
        return new FloodMatch(more, intercepted);
    }

    /** For each kind among them, the narrowest one match that covers them all. */
    static List<FloodMatch> merge(Collection<FloodMatch> matches) {
        Map<FloodMatch, FloodMatch> byKind = new LinkedHashMap<>();
        matches.forEach(match -> byKind.merge(
                match.kind(),
                match,
                (a, b) -> a.keeping(field -> a.values.get(field).equals(b.values.get(field)))));
        return List.copyOf(byKind.values());
    }

    /** An intercepted match has priority over live connections, so it always keeps the fields that define its kind. */
    private FloodMatch keeping(Predicate<FrameField> chosen) {
        EnumMap<FrameField, FieldValue> kept = new EnumMap<>(FrameField.class);
        values.forEach((field, value) -> {
            boolean definesKind =
                    field == FrameField.ETHER_TYPE || field == FrameField.PROTOCOL || field == FrameField.ICMP_TYPE;
            boolean possible = field.prerequisite().map(kept::containsKey).orElse(true);
            if (possible && (intercepted && definesKind || chosen.test(field))) {
                kept.put(field, value);
            }
        });
        return new FloodMatch(kept, intercepted);
    }

    /** The values by the names of their fields, as incidents show them. */
    public static Map<String, Object> describe(Map<FrameField, FieldValue> values) {
        Map<String, Object> described = new LinkedHashMap<>();
        values.forEach((field, value) -> described.put(field.toString(), describe(field, value)));
        return described;
    }

    Map<String, Object> describe() {
        return describe(values);
    }

    private static Object describe(FrameField field, FieldValue value) {
        if (field.isAddress()) {
            return value.address().toString();
        }
        if (field == FrameField.SOURCE_MAC || field == FrameField.DESTINATION_MAC) {
            return Addresses.format(value.mac());
        }
        return field == FrameField.ETHER_TYPE ? String.format("0x%04x", value.low) : value.low;
    }

    @Override
    public String toString() {
        return values.isEmpty()
                ? "anything"
                : Joiner.on(' ').withKeyValueSeparator('=').join(describe());
    }
}
