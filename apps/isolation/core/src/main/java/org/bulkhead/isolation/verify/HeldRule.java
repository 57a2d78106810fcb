package org.bulkhead.isolation.verify;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.onlab.packet.VlanId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** A rule as a switch reports it, whoever put it there. */
public final class HeldRule {
    final DeviceId device;
    final long cookie;
    final int priority;
    /** The fields that it matches exactly. */
    final Map<Header, String> match = new EnumMap<>(Header.class);

    final List<PortNumber> outputs = new ArrayList<>(1);
    /** Whether it also matches by a mask or another field. It is then taken to match more, and to hide no other rule. */
    boolean narrower;
    /** The tag that frames leave with, or null if it stays. */
    String newVlan;
    /** An action whose effect cannot be followed, or null. */
    String opaque;

    public HeldRule(DeviceId device, long cookie, int priority) {
        this.device = device;
        this.cookie = cookie;
        this.priority = priority;
    }

    public HeldRule matching(Header field, Object value) {
        match.put(field, value.toString());
        return this;
    }

    public void matchingMore() {
        narrower = true;
    }

    public void retagging(VlanId vlan) {
        newVlan = vlan.toString();
    }

    public HeldRule sendingTo(PortNumber port) {
        if (!port.isLogical() || port.equals(PortNumber.IN_PORT)) {
            outputs.add(port);
        } else if (!port.equals(PortNumber.CONTROLLER)) {
            doing("output to " + port);
        }
        return this;
    }

    public void doing(String action) {
        opaque = action;
    }

    boolean takesSome(Map<Header, String> packets) {
        return match.entrySet().stream()
                .allMatch(field ->
                        packets.getOrDefault(field.getKey(), field.getValue()).equals(field.getValue()));
    }

    boolean takesAll(Map<Header, String> packets) {
        return !narrower && packets.entrySet().containsAll(match.entrySet());
    }
}
