package org.bulkhead.qosprobe.onos;

import java.nio.ByteBuffer;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.bulkhead.qosprobe.plan.ProbeHost;
import org.bulkhead.qosprobe.plan.ProbeRoute;
import org.bulkhead.qosprobe.plan.ProbeTask;
import org.bulkhead.southbound.api.PacketFilter;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.packet.DefaultOutboundPacket;
import org.onosproject.net.packet.InboundPacket;
import org.onosproject.net.packet.PacketService;

/**
 * Handles the packet-ins of runs, and keeps them from the other apps. It answers ARP between a run's two hosts, so
 * that they need no forwarding app and no grant, and it relays the datagrams that measure the packet-in delay.
 */
public final class ProbePacketFilter extends PacketFilter {
    private final ProbeSwitches switches;
    private final PacketService packets;

    public ProbePacketFilter(ProbeSwitches switches, PacketService packets) {
        super("bulkhead-qosprobe");
        this.switches = switches;
        this.packets = packets;
    }

    @Override
    protected boolean admits(InboundPacket packet) {
        ConnectPoint from = packet.receivedFrom();
        for (OnosRunFlows run : switches.open) {
            ProbeRoute route = run.route;
            if (from.equals(route.source.port) || from.equals(route.sink.port) || from.equals(route.tested.in)) {
                return !take(run, from, bytes(packet));
            }
        }
        return true;
    }

    private boolean take(OnosRunFlows run, ConnectPoint from, byte[] bytes) {
        ProbeRoute route = run.route;
        Frame frame = Frame.parse(bytes);
        boolean back = from.equals(route.sink.port);
        ProbeHost sender = back ? route.sink : route.source;
        ProbeHost peer = back ? route.source : route.sink;
        boolean isQuestion = frame.kind() == Frame.Kind.NEIGHBOUR_REQUEST;
        if (!isQuestion && frame.kind() != Frame.Kind.DATA
                || !sender.mac.equals(frame.sourceMac())
                || !sender.address.equals(frame.source())
                || !peer.address.equals(frame.destination())) {
            return false;
        }
        if (isQuestion) {
            emit(from, FrameBuilder.neighbourReply(frame, peer.mac, false));
            return true;
        }
        boolean relayed = run.relaysPacketIns
                && from.equals(route.tested.in)
                && frame.isUdp()
                && ProbeTask.usesPort(frame.connection().destinationPort);
        if (relayed) {
            emit(route.tested.out, bytes);
        }
        return relayed;
    }

    private void emit(ConnectPoint port, byte[] frame) {
        TrafficTreatment out =
                DefaultTrafficTreatment.builder().setOutput(port.port()).build();
        packets.emit(new DefaultOutboundPacket(port.deviceId(), out, ByteBuffer.wrap(frame)));
    }
}
