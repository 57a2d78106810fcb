package org.bulkhead.isolation.onos;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.isolation.pipeline.PlannedFlow;
import org.bulkhead.net.api.Frame;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.LeaderUplink;
import org.bulkhead.runtime.api.ThreadOwner;
import org.bulkhead.southbound.api.DedicatedSwitches;
import org.bulkhead.southbound.api.PacketFilter;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.packet.DefaultOutboundPacket;
import org.onosproject.net.packet.InboundPacket;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketProcessor;
import org.onosproject.net.packet.PacketService;

/**
 * Takes every unmatched frame from ONOS before a forwarding app can, and sends the frames that isolation releases. A
 * frame goes to the engine, on whichever node that runs, and is dropped while it runs on none.
 */
public final class PacketIo implements ThreadOwner {
    private static final Set<Integer> DHCP_PORTS = Set.of(67, 68, 546, 547);

    private final PacketService packets;
    private final Optional<Long> copyCookie;
    private final ForeignRequests foreign;
    private final PacketProcessor processor = this::take;
    private final EarlyFilter earlyFilter = new EarlyFilter();
    /** Null on a single node. */
    private final LeaderUplink uplink;

    private volatile EngineLoop engine;

    public PacketIo(PacketService packets, ClusterRuntime cluster, ApplicationId app, ForeignRequests foreign) {
        this.foreign = foreign;
        this.packets = packets;
        copyCookie = Optional.of(PlannedFlow.copyCookie(app));
        uplink = cluster.isSingle() ? null : new LeaderUplink(cluster.rpc(), "packets", this::takeRelayed);
        packets.addProcessor(processor, PacketProcessor.director(0));
    }

    /** Moves the early filter behind any filter that was added since. Call it about once a second. */
    public void keepFilterLast() {
        if (!earlyFilter.isLast()) {
            packets.removeFilter(earlyFilter);
            packets.addFilter(earlyFilter);
        }
    }

    /** Until the result is closed, the engine is on this node. */
    AutoCloseable deliverTo(EngineLoop receiver) {
        engine = receiver;
        return () -> engine = null;
    }

    void emit(ConnectPoint port, byte[] frame) {
        packets.emit(new DefaultOutboundPacket(
                port.deviceId(),
                DefaultTrafficTreatment.builder().setOutput(port.port()).build(),
                ByteBuffer.wrap(frame)));
    }

    @Override
    public Optional<String> fault() {
        return uplink == null ? Optional.empty() : uplink.fault();
    }

    @Override
    public void close() {
        packets.removeFilter(earlyFilter);
        packets.removeProcessor(processor);
        if (uplink != null) {
            uplink.close();
        }
    }

    private void take(PacketContext context) {
        byte[] bytes = PacketFilter.bytes(context.inPacket());
        Frame frame = Frame.parse(bytes);
        if (frame.kind() != Frame.Kind.LINK_DISCOVERY) {
            PacketOrigin origin = originOf(context.inPacket(), frame);
            if (origin != PacketOrigin.INTERCEPT || foreign.isForwarderActive()) {
                context.block(); // fwd and proxyarp leave a blocked packet alone.
            }
            pass(context.inPacket().receivedFrom(), frame, bytes, origin);
        }
    }

    private PacketOrigin originOf(InboundPacket packet, Frame frame) {
        if (packet.cookie().equals(copyCookie)) {
            return PacketOrigin.COPY;
        }
        if (PacketFilter.isTapped(packet)) {
            return PacketOrigin.TAP;
        }
        return foreign.match(packet.receivedFrom(), frame) ? PacketOrigin.INTERCEPT : PacketOrigin.MISS;
    }

    private void pass(ConnectPoint port, Frame frame, byte[] bytes, PacketOrigin origin) {
        if (DedicatedSwitches.contains(port.deviceId())) {
            return;
        }
        EngineLoop receiver = engine;
        if (receiver != null) {
            receiver.offer(port, frame, origin);
        } else if (uplink != null) {
            uplink.offer(origin.queueOf(port), pack(port, bytes, origin));
        }
    }

    private static byte[] pack(ConnectPoint port, byte[] frame, PacketOrigin origin) {
        byte[] device = port.deviceId().toString().getBytes(UTF_8);
        return ByteBuffer.allocate(1 + Integer.BYTES + device.length + Long.BYTES + frame.length)
                .put((byte) origin.ordinal())
                .putInt(device.length)
                .put(device)
                .putLong(port.port().toLong())
                .put(frame)
                .array();
    }

    private void takeRelayed(ByteBuffer packed) {
        PacketOrigin origin = PacketOrigin.values()[packed.get()];
        byte[] device = new byte[packed.getInt()];
        PortNumber number = PortNumber.portNumber(packed.get(device).getLong());
        byte[] frame = new byte[packed.remaining()];
        packed.get(frame);
        EngineLoop receiver = engine;
        if (receiver != null) {
            receiver.offer(
                    new ConnectPoint(DeviceId.deviceId(new String(device, UTF_8)), number), Frame.parse(frame), origin);
        }
    }

    /**
     * Takes TCP and UDP before any processor sees them, unless another app has asked for them. ONOS's host provider would otherwise consult storage for each,
     * blocked or not. It still learns hosts from ARP, neighbour discovery and DHCP.
     */
    private final class EarlyFilter extends PacketFilter {
        EarlyFilter() {
            super("bulkhead-isolation");
        }

        @Override
        protected boolean admits(InboundPacket packet) {
            byte[] bytes = bytes(packet);
            Frame frame = Frame.parse(bytes);
            PacketOrigin origin = originOf(packet, frame);
            boolean taken = origin != PacketOrigin.INTERCEPT
                    && frame.kind() == Frame.Kind.DATA
                    && frame.connection().protocol.hasPorts()
                    && !DHCP_PORTS.contains(frame.connection().destinationPort)
                    && isLast();
            if (taken) {
                pass(packet.receivedFrom(), frame, bytes, origin);
            }
            return !taken;
        }

        /** What it takes, a later filter such as dosguard's would never see. */
        boolean isLast() {
            return Iterables.getLast(packets.getFilters(), null) == this;
        }
    }
}
