package org.bulkhead.fwoffload.onos;

import java.nio.ByteBuffer;
import org.bulkhead.fwoffload.balancer.FragmentRelay;
import org.bulkhead.net.api.Frame;
import org.bulkhead.southbound.api.DedicatedSwitches;
import org.bulkhead.southbound.api.PacketFilter;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.packet.DefaultOutboundPacket;
import org.onosproject.net.packet.InboundPacket;
import org.onosproject.net.packet.PacketService;

/** Hands a balancer's packet-ins to the relay. No app may see them, or ONOS would find the clients on the balancer's ports. */
public final class FragmentFilter extends PacketFilter {
    private static final TrafficTreatment TO_TABLES =
            DefaultTrafficTreatment.builder().setOutput(PortNumber.TABLE).build();

    private final PacketService packets;
    private final FragmentRelay relay = new FragmentRelay();

    public FragmentFilter(PacketService packets) {
        super("bulkhead-fwoffload");
        this.packets = packets;
    }

    @Override
    protected boolean admits(InboundPacket packet) {
        ConnectPoint port = packet.receivedFrom();
        if (!DedicatedSwitches.contains(port.deviceId())) {
            return true;
        }
        for (byte[] frame : relay.onFrame(port, Frame.parse(bytes(packet)), System.currentTimeMillis())) {
            packets.emit(new DefaultOutboundPacket(port.deviceId(), TO_TABLES, ByteBuffer.wrap(frame)));
        }
        return false;
    }
}
