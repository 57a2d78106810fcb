package org.bulkhead.dosguard.mitigation;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.api.Incident.Effect;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.southbound.api.FlowPriority;
import org.onlab.packet.IpPrefix;
import org.onosproject.net.ConnectPoint;

/** One rule that a mitigation needs on a switch. It always names the port that the flood comes in on. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class MitigationRule {

    public final ConnectPoint port;
    public final FloodMatch match;
    public final Effect effect;
    /** A prefix of the allow-list that the source must be in, or null. */
    public final IpPrefix sources;
    /** Several once rules have been merged. */
    public final List<Mitigation> mitigations;

    public FlowPriority priority() {
        if (sources != null) {
            return FlowPriority.MITIGATION_ALLOWED;
        }
        if (effect == Effect.SPARE) {
            return match.intercepted ? FlowPriority.NEIGHBOUR_KNOWN : FlowPriority.MITIGATION_KNOWN;
        }
        if (match.has(FrameField.SOURCE_MAC)) {
            return match.intercepted ? FlowPriority.NEIGHBOUR_LIMIT : FlowPriority.MITIGATION;
        }
        return match.intercepted ? FlowPriority.NEIGHBOUR_PORT_LIMIT : FlowPriority.MITIGATION_PORT;
    }

    public Incident.Rule describe(boolean installed) {
        Map<String, Object> fields = match.describe();
        if (sources != null) {
            fields.put(FrameField.SOURCE.toString(), Addresses.format(sources));
        }
        return new Incident.Rule(effect, priority().priority, fields, Optional.of(installed));
    }
}
