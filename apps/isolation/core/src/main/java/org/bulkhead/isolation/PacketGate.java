package org.bulkhead.isolation;

import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import org.bulkhead.common.packet.Frame;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.packet.DefaultOutboundPacket;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;

/** Takes every unmatched frame from ONOS before a forwarding app can, and sends the frames that isolation releases. */
final class PacketGate implements AutoCloseable {
    private final PacketService packets;
    private PacketProcessor processor;

    PacketGate(PacketService packets) {
        this.packets = packets;
    }

    void start(BiConsumer<ConnectPoint, Frame> receiver) {
        processor = context -> take(context, receiver);
        packets.addProcessor(processor, PacketProcessor.director(0));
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
}
