package org.bulkhead.eventlogger;

import lombok.extern.slf4j.Slf4j;
import org.onlab.packet.Ethernet;
import org.onlab.packet.IPv4;
import org.onlab.packet.TCP;
import org.onlab.packet.TpPort;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.packet.PacketPriority;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Asks ONOS for the segments from TCP port 631, and logs those that no other app has handled. */
@Component(immediate = true)
@Slf4j
public final class PacketLogger {
    private static final int PORT = 631;
    private static final TrafficSelector WANTED = DefaultTrafficSelector.builder()
            .matchEthType(Ethernet.TYPE_IPV4)
            .matchIPProtocol(IPv4.PROTOCOL_TCP)
            .matchTcpSrc(TpPort.tpPort(PORT))
            .build();

    @Reference
    CoreService core;

    @Reference
    PacketService packets;

    private final PacketProcessor processor = context -> {
        Ethernet frame = context.inPacket().parsed();
        if (!context.isHandled() && frame != null && frame.getPayload().getPayload() instanceof TCP) {
            log.info("Segment from port {}", ((TCP) frame.getPayload().getPayload()).getSourcePort());
        }
    };
    private ApplicationId app;

    @Activate
    void activate() {
        app = core.registerApplication("org.example.packets");
        packets.addProcessor(processor, PacketProcessor.director(10));
        packets.requestPackets(WANTED, PacketPriority.REACTIVE, app);
    }

    @Deactivate
    void deactivate() {
        packets.cancelPackets(WANTED, PacketPriority.REACTIVE, app);
        packets.removeProcessor(processor);
    }
}
