package org.bulkhead.isolation;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;
import org.bulkhead.common.packet.Frame;
import org.onlab.packet.Ethernet;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.packet.DefaultOutboundPacket;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketPriority;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;

/** Takes every unmatched frame from ONOS before a forwarding app can, and sends the frames that isolation releases. */
final class PacketGate implements AutoCloseable {
    private final PacketService packets;
    private final ApplicationId app;
    private PacketProcessor processor;

    PacketGate(PacketService packets, ApplicationId app) {
        this.packets = packets;
        this.app = app;
    }

    void start(BiConsumer<ConnectPoint, Frame> receiver) {
        processor = context -> take(context, receiver);
        packets.addProcessor(processor, PacketProcessor.director(0));
        forEachRequest((selector, priority) -> packets.requestPackets(selector, priority, app));
    }

    void emit(ConnectPoint port, byte[] frame) {
        packets.emit(new DefaultOutboundPacket(
                port.deviceId(),
                DefaultTrafficTreatment.builder().setOutput(port.port()).build(),
                ByteBuffer.wrap(frame)));
    }

    @Override
    public void close() {
        packets.removeProcessor(processor);
        forEachRequest((selector, priority) -> packets.cancelPackets(selector, priority, app));
    }

    private static void take(PacketContext context, BiConsumer<ConnectPoint, Frame> receiver) {
        ByteBuffer raw = context.inPacket().unparsed().duplicate();
        byte[] bytes = new byte[raw.rewind().remaining()];
        raw.get(bytes);
        Frame frame = Frame.parse(bytes);
        if (frame.kind() != Frame.Kind.LINK_DISCOVERY) {
            context.block(); // fwd and proxyarp leave a blocked packet alone.
            receiver.accept(context.inPacket().receivedFrom(), frame);
        }
    }

    private static void forEachRequest(BiConsumer<TrafficSelector, PacketPriority> action) {
        for (short type : List.of(Ethernet.TYPE_ARP, Ethernet.TYPE_IPV4, Ethernet.TYPE_IPV6)) {
            action.accept(
                    DefaultTrafficSelector.builder().matchEthType(type).build(),
                    type == Ethernet.TYPE_ARP ? PacketPriority.CONTROL : PacketPriority.REACTIVE);
        }
    }
}
