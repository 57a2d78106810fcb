package org.bulkhead.lab;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import lombok.extern.slf4j.Slf4j;
import org.onlab.packet.DeserializationException;
import org.onlab.packet.Ethernet;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.instructions.Instructions.OutputInstruction;
import org.onosproject.net.packet.DefaultInboundPacket;
import org.onosproject.net.packet.DefaultOutboundPacket;
import org.onosproject.net.packet.DefaultPacketContext;
import org.onosproject.net.packet.OutboundPacket;
import org.onosproject.net.packet.PacketProvider;
import org.onosproject.net.packet.PacketProviderRegistry;
import org.onosproject.net.packet.PacketProviderService;
import org.onosproject.net.provider.AbstractProvider;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowPacketContext;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.onosproject.openflow.controller.PacketListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.projectfloodlight.openflow.types.OFBufferId;
import org.projectfloodlight.openflow.types.OFPort;

/** Hands packet-ins to the core's processors and sends packet-outs. Both ignore every action but output. */
@Component(
        immediate = true,
        service = {})
@Slf4j
public final class LabPacketProvider extends AbstractProvider implements PacketProvider, PacketListener {

    /** Stock ONOS's, so that an app's own listener runs before or after the processors as it does there. */
    private static final int LISTENER_PRIORITY = 20;

    @Reference
    private PacketProviderRegistry registry;

    @Reference
    private OpenFlowController controller;

    private volatile PacketProviderService core;

    public LabPacketProvider() {
        super(OpenFlowIds.providerId());
    }

    @Activate
    void activate() {
        core = registry.register(this);
        controller.addPacketListener(LISTENER_PRIORITY, this);
    }

    @Deactivate
    void deactivate() {
        controller.removePacketListener(this);
        registry.unregister(this);
    }

    @Override
    public void handlePacket(OpenFlowPacketContext packetIn) {
        core.processPacket(new Context(OpenFlowIds.deviceId(packetIn.dpid()), packetIn));
    }

    @Override
    public void emit(OutboundPacket packet) {
        OpenFlowSwitch sw = controller.getSwitch(OpenFlowIds.dpid(packet.sendThrough()));
        if (sw == null) {
            log.warn("Cannot send a packet through {}: it is not connected", packet.sendThrough());
            return;
        }
        OFPort from = packet.inPort() == null ? OFPort.CONTROLLER : OpenFlowIds.port(packet.inPort());
        // The whole backing array, whatever the buffer's position and limit: stock ONOS sends that.
        byte[] frame = packet.data().array();
        outputs(packet.treatment())
                .forEach(port -> sw.sendMsg(sw.factory()
                        .buildPacketOut()
                        .setBufferId(OFBufferId.NO_BUFFER)
                        .setInPort(from)
                        .setActions(List.of(ActionCodec.output(port, sw.factory())))
                        .setData(frame)
                        .build()));
    }

    private static Stream<PortNumber> outputs(TrafficTreatment treatment) {
        return treatment.allInstructions().stream()
                .filter(OutputInstruction.class::isInstance)
                .map(output -> ((OutputInstruction) output).port());
    }

    /** A packet-in. Its parsed form is null when ONOS cannot parse the frame. */
    private static final class Context extends DefaultPacketContext {
        private final OpenFlowPacketContext packetIn;

        Context(DeviceId device, OpenFlowPacketContext packetIn) {
            super(
                    System.currentTimeMillis(),
                    new DefaultInboundPacket(
                            new ConnectPoint(device, PortNumber.portNumber(packetIn.inPort())),
                            packetIn.parsed(),
                            ByteBuffer.wrap(packetIn.unparsed()),
                            packetIn.cookie()),
                    new DefaultOutboundPacket(device, null, ByteBuffer.wrap(packetIn.unparsed())),
                    packetIn.isHandled());
            this.packetIn = packetIn;
        }

        /** As in stock ONOS, the frame is parsed and serialised anew, and goes to the first output only. */
        @Override
        public void send() {
            if (block()) {
                return;
            }
            byte[] bytes = outPacket().data().array();
            try {
                Ethernet frame = Ethernet.deserializer().deserialize(bytes, 0, bytes.length);
                outputs(treatmentBuilder().build()).findFirst().ifPresent(port -> {
                    packetIn.build(frame, OpenFlowIds.port(port));
                    packetIn.send();
                });
            } catch (DeserializationException e) {
                log.warn("Cannot send on the frame from {}: {}", inPacket().receivedFrom(), e.getMessage());
            }
        }
    }
}
