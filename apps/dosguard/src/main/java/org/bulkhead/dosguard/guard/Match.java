package org.bulkhead.dosguard.guard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.bulkhead.dosguard.count.Field;
import org.bulkhead.dosguard.count.Headers;
import org.bulkhead.dosguard.count.Value;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.runtime.api.Json;

/** Some fields of a frame with their values, the rest being wildcards. It says nothing of the port. */
public final class Match {
    public static final Match ANY = new Match(new EnumMap<>(Field.class), false);

    /** Whether it is for ARP, neighbour discovery or link discovery. If not, it is for everything else. */
    public final boolean intercepted;

    private final EnumMap<Field, Value> values;
    /** The same in arrays, to be tested without an iterator. */
    private final Field[] fields;

    private Match(EnumMap<Field, Value> values, boolean intercepted) {
        this.values = values;
        this.intercepted = intercepted;
        fields = values.keySet().toArray(Field[]::new);
    }

    /** The chosen fields of a frame, as far as it has them and a switch can match them. */
    public static Match of(Headers frame, Predicate<Field> chosen) {
        EnumMap<Field, Value> values = new EnumMap<>(Field.class);
        for (Field field : Field.ALL) {
            if (field != Field.PORT && frame.has(field)) {
                values.put(field, frame.value(field));
            }
        }
        return new Match(values, frame.isIntercepted()).keeping(chosen);
    }

    public Map<Field, Value> values() {
        return Collections.unmodifiableMap(values);
    }

    public boolean has(Field field) {
        return values.containsKey(field);
    }

    public boolean covers(Headers frame) {
        for (Field field : fields) {
            Value value = values.get(field);
            if (!frame.has(field) || frame.low(field) != value.low || frame.high(field) != value.high) {
                return false;
            }
        }
        return intercepted == frame.isIntercepted();
    }

    boolean isLinkDiscovery() {
        Value type = values.get(Field.ETHER_TYPE);
        return type != null && (type.low == Headers.LLDP || type.low == Headers.BDDP);
    }

    /** The widest match that this one may grow to: ARP, LLDP, BDDP, one neighbour-discovery message, or everything else. */
    Match kind() {
        return keeping(field -> false);
    }

    Match with(Field field, Value value) {
        EnumMap<Field, Value> more = new EnumMap<>(values);
        more.put(field, value);
        return new Match(more, intercepted);
    }

    /** For each kind among them, the narrowest one match that covers them all. */
    static List<Match> merge(Collection<Match> matches) {
        Map<Match, Match> byKind = new LinkedHashMap<>();
        matches.forEach(match -> byKind.merge(
                match.kind(),
                match,
                (a, b) -> a.keeping(field -> a.values.get(field).equals(b.values.get(field)))));
        return List.copyOf(byKind.values());
    }

    /** An intercepted match sits above live connections, so it never loses what says its kind. */
    private Match keeping(Predicate<Field> chosen) {
        EnumMap<Field, Value> kept = new EnumMap<>(Field.class);
        values.forEach((field, value) -> {
            boolean saysKind = field == Field.ETHER_TYPE || field == Field.PROTOCOL || field == Field.ICMP_TYPE;
            boolean possible = field.prerequisite().map(kept::containsKey).orElse(true);
            if (possible && (intercepted && saysKind || chosen.test(field))) {
                kept.put(field, value);
            }
        });
        return new Match(kept, intercepted);
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        values.forEach((field, value) -> put(json, field, value));
        return json;
    }

    public static void put(ObjectNode json, Field field, Value value) {
        if (field.isAddress()) {
            json.put(field.toString(), value.address().toString());
        } else if (field == Field.SOURCE_MAC || field == Field.DESTINATION_MAC) {
            json.put(field.toString(), Addresses.format(value.mac()));
        } else if (field == Field.ETHER_TYPE) {
            json.put(field.toString(), String.format("0x%04x", value.low));
        } else {
            json.put(field.toString(), value.low);
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Match
                && intercepted == ((Match) other).intercepted
                && values.equals(((Match) other).values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        List<String> parts = new ArrayList<>();
        toJson().fields()
                .forEachRemaining(field ->
                        parts.add(field.getKey() + "=" + field.getValue().asText()));
        return parts.isEmpty() ? "anything" : String.join(" ", parts);
    }
}
