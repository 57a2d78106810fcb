package org.bulkhead.dosguard.guard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.dosguard.count.Field;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.southbound.api.FlowPriority;
import org.onlab.packet.IpPrefix;
import org.onosproject.net.ConnectPoint;

/** One entry that a mitigation wants in a switch. It always names the port that the flood comes in on. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class Rule {
    public enum Effect {
        DROP,
        /** To the controller, through the meter of its mitigation. */
        METER,
        /** To the controller, past a wider rule that is meant for others. */
        SPARE
    }

    public final ConnectPoint port;
    public final Match match;
    public final Effect effect;
    /** A prefix of the allow-list that the source must be in, or null. */
    public final IpPrefix sources;
    /** Whom it serves: several once rules have been merged. */
    public final List<Mitigation> mitigations;

    public FlowPriority band() {
        if (sources != null) {
            return FlowPriority.MITIGATION_ALLOWED;
        }
        if (effect == Effect.SPARE) {
            return match.intercepted ? FlowPriority.NEIGHBOUR_KNOWN : FlowPriority.MITIGATION_KNOWN;
        }
        if (match.has(Field.SOURCE_MAC)) {
            return match.intercepted ? FlowPriority.NEIGHBOUR_LIMIT : FlowPriority.MITIGATION;
        }
        return match.intercepted ? FlowPriority.NEIGHBOUR_PORT_LIMIT : FlowPriority.MITIGATION_PORT;
    }

    public ObjectNode toJson() {
        ObjectNode fields = match.toJson();
        if (sources != null) {
            fields.put(Field.SOURCE.toString(), Addresses.format(sources));
        }
        return Json.object()
                .put("effect", effect.name().toLowerCase(Locale.ROOT))
                .put("priority", band().priority)
                .set("match", fields);
    }
}
