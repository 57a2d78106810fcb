package org.bulkhead.southbound.api;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import org.onosproject.net.packet.InboundPacket;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketInFilter;

/** Sees packet-ins before any app does. Unlike a processor, it can keep one from all of them. */
public abstract class PacketFilter implements PacketInFilter {
    private final String name;
    private final AtomicInteger dropped = new AtomicInteger();

    protected PacketFilter(String name) {
        this.name = name;
    }

    /** Runs on the switch's own thread, so it must not wait. */
    protected abstract boolean admits(InboundPacket packet);

    @Override
    public final FilterAction preProcess(PacketContext context) {
        if (admits(context.inPacket())) {
            return FilterAction.FILTER_INVALID; // PACKET_ALLOW would skip the other filters.
        }
        dropped.incrementAndGet();
        return FilterAction.PACKET_DENY;
    }

    /** Whether the switch has forwarded the packet, and the controller only reads along. */
    public static boolean isTapped(InboundPacket packet) {
        // A packet that matched no flow has a cookie of all ones.
        return packet.cookie()
                .filter(cookie -> cookie != -1 && (cookie & FlowStats.TAP) != 0)
                .isPresent();
    }

    /** Not to be changed, since it may be ONOS's own array. */
    public static byte[] bytes(InboundPacket packet) {
        ByteBuffer raw = packet.unparsed();
        if (raw.hasArray() && raw.array().length == raw.limit()) {
            return raw.array();
        }
        byte[] copy = new byte[raw.limit()];
        raw.duplicate().rewind().get(copy);
        return copy;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int pendingPackets() {
        return 0;
    }

    @Override
    public int droppedPackets() {
        return dropped.get();
    }

    // The rest is for ONOS's packet throttle to tune its own filters.

    @Override
    public void setPps(int pps) {}

    @Override
    public void setWinSize(int size) {}

    @Override
    public void setGuardTime(int time) {}

    @Override
    public void setWinThres(int threshold) {}

    @Override
    public void stop() {}
}
