package org.bulkhead.isolation.pipeline;

import java.util.Map;
import java.util.Set;
import lombok.EqualsAndHashCode;
import org.bulkhead.net.api.Frame;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.meter.MeterId;

/** The actions by which rules put packets into a QoS class, in the way that works on each switch. */
@EqualsAndHashCode
public final class QosMarking {
    /** Leaves packets as they are. */
    public static final QosMarking NONE = new QosMarking(-1, 0, Set.of(), Map.of());
    /** Takes off the mark that a host set for itself. */
    public static final QosMarking BEST_EFFORT = new QosMarking(0, 0, Set.of(), Map.of());

    private final int dscp;
    final int queue;
    private final Set<DeviceId> queueingByDscp;
    private final Map<DeviceId, MeterId> meters;

    public QosMarking(int dscp, int queue, Set<DeviceId> queueingByDscp, Map<DeviceId, MeterId> meters) {
        this.dscp = dscp;
        this.queue = queue;
        this.queueingByDscp = Set.copyOf(queueingByDscp);
        this.meters = Map.copyOf(meters);
    }

    /** Still takes off the mark that a host set for itself, if this marking does. */
    public QosMarking withoutClass() {
        return dscp < 0 ? this : BEST_EFFORT;
    }

    /** For a packet that the controller relays. */
    public Frame mark(Frame frame) {
        return dscp < 0 ? frame : frame.withDscp(dscp);
    }

    public void addTo(TrafficTreatment.Builder actions, DeviceId device, boolean ingress) {
        if (ingress && dscp >= 0) {
            actions.setIpDscp((byte) dscp);
        }
        if (ingress && meters.containsKey(device)) {
            actions.meter(meters.get(device));
        }
        if (queue != 0 && !queueingByDscp.contains(device)) {
            actions.setQueue(queue);
        }
    }
}
