package org.bulkhead.dosguard.guard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bulkhead.dosguard.count.Field;
import org.bulkhead.dosguard.count.Headers;
import org.bulkhead.dosguard.count.Value;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onosproject.net.ConnectPoint;

/** Another threshold, or none at all, for a port, for the sources in a prefix, or for those sources on that port. */
public final class Limit {
    public static final int MAX_LIMITS = 1_000;
    private static final int MAX_PREFIXES = 256;

    /** Null for every port. */
    public final ConnectPoint port;
    /** Null for every source. */
    public final IpPrefix prefix;
    /** 0 on the allow-list. */
    private final int threshold;

    private final Value start;
    private final long highMask;
    private final long lowMask;

    private Limit(Input in) {
        in.withFields("port", "prefix", "threshold", "allow");
        port = in.field("port").optional(Addresses::switchPort).orElse(null);
        prefix = in.field("prefix").optional(Addresses::prefix).orElse(null);
        if (port == null && prefix == null) {
            throw in.invalid("needs a port, a prefix or both");
        }
        boolean allow = in.field("allow").optional(Input::bool).orElse(false);
        if (allow == in.field("threshold").isPresent()) {
            throw in.invalid("needs either a threshold or \"allow\": true");
        }
        threshold = allow ? 0 : in.field("threshold").integer(10, 1_000_000);
        start = prefix == null ? null : Value.of(prefix.address());
        Value mask = prefix == null
                ? Value.of(0)
                : Value.of(IpAddress.makeMaskPrefix(prefix.version(), prefix.prefixLength()));
        highMask = mask.high;
        lowMask = mask.low;
    }

    /** Reads {@code {"limits": [...]}}. */
    public static List<Limit> readAll(Input document) {
        Input field = document.withFields("limits").field("limits");
        if (!field.isPresent()) {
            throw field.invalid("required; an empty list removes all limits");
        }
        Set<List<Object>> seen = new HashSet<>();
        List<Limit> limits = field.list(MAX_LIMITS, entry -> {
            Limit limit = new Limit(entry);
            if (!seen.add(Arrays.asList(limit.port, limit.prefix))) {
                throw entry.invalid("an earlier entry has the same port and prefix");
            }
            return limit;
        });
        // They are tried one by one for each new flow.
        if (limits.stream().filter(limit -> limit.prefix != null).count() > MAX_PREFIXES) {
            throw field.invalid("more than the limit of " + MAX_PREFIXES + " entries with a prefix");
        }
        return limits;
    }

    public static ObjectNode toJson(List<Limit> limits) {
        return Json.object().set("limits", Json.array(limits, Limit::toJson));
    }

    /** Those that apply on a port, in the order to try them: the port's own first, then the longest prefix. */
    static Limit[] on(ConnectPoint port, List<Limit> limits) {
        return limits.stream()
                .filter(limit -> limit.port == null || limit.port.equals(port))
                .sorted(Comparator.comparing((Limit limit) -> limit.port == null)
                        .thenComparing(limit -> limit.prefix == null ? 1 : -limit.prefix.prefixLength()))
                .toArray(Limit[]::new);
    }

    boolean allows() {
        return threshold == 0;
    }

    /** What a flow counts as, so that this limit's threshold is reached when the general one is. */
    double cost(Settings settings) {
        return allows() ? 0 : (double) settings.threshold / threshold;
    }

    boolean covers(Headers headers) {
        return start == null
                || headers.has(Field.SOURCE)
                        && headers.isWide(Field.SOURCE) == start.wide
                        && (headers.high(Field.SOURCE) & highMask) == start.high
                        && (headers.low(Field.SOURCE) & lowMask) == start.low;
    }

    private ObjectNode toJson() {
        ObjectNode json = Json.object();
        if (port != null) {
            json.put("port", port.toString());
        }
        if (prefix != null) {
            json.put("prefix", Addresses.format(prefix));
        }
        return allows() ? json.put("allow", true) : json.put("threshold", threshold);
    }
}
