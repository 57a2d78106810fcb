package org.bulkhead.isolation.pipeline;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lombok.AccessLevel;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.Frame;
import org.bulkhead.southbound.api.SwitchExtensions;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.meter.MeterId;

/** The actions by which rules put packets into a QoS class, in the way that works on each switch. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
@EqualsAndHashCode
public final class QosMarking {
    /** Leaves packets as they are. */
    public static final QosMarking NONE = new QosMarking(-1, 0, Set.of(), Map.of(), Optional.empty());

    private final int dscp;
    final int queue;
    private final Set<DeviceId> queueingByDscp;
    private final Map<DeviceId, MeterId> meters;
    /** If present, only these switches set the DSCP, each through its extension. */
    private final Optional<Map<DeviceId, SwitchExtensions>> markers;

    /** Still takes off the mark that a host set for itself, if this marking does. */
    public QosMarking withoutClass() {
        return dscp < 0 ? this : new QosMarking(0, 0, Set.of(), Map.of(), markers);
    }

    public boolean hasClass() {
        return !equals(withoutClass());
    }

    /** For the way on from a router, since a packet must count against its limit only once. */
    public QosMarking withoutMeters() {
        return new QosMarking(dscp, queue, queueingByDscp, Map.of(), markers);
    }

    /** For a packet that the controller relays. */
    public Frame mark(Frame frame) {
        return dscp < 0 ? frame : frame.withDscp(dscp);
    }

    public void addTo(TrafficTreatment.Builder actions, DeviceId device, boolean ingress) {
        if (ingress && dscp >= 0) {
            markers.ifPresentOrElse(
                    able -> Optional.ofNullable(able.get(device))
                            .ifPresent(marker -> actions.add(marker.setDscp(dscp))),
                    () -> actions.setIpDscp((byte) dscp));
        }
        if (ingress && meters.containsKey(device)) {
            actions.meter(meters.get(device));
        }
        if (queue != 0 && !queueingByDscp.contains(device)) {
            actions.setQueue(queue);
        }
    }
}
