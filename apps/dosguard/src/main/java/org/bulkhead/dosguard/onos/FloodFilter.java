package org.bulkhead.dosguard.onos;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.packet.InboundPacket;
import org.onosproject.net.packet.PacketContext;
import org.onosproject.net.packet.PacketInFilter;

/**
 * Counts packet-ins before any app sees them. As a filter it can also drop a flood for all of them: what is already
 * queued when the rule goes in, and everything if the switch has no room for the rule.
 */
public final class FloodFilter implements PacketInFilter {
    private final Responder responder;
    private final Trunks trunks;
    private final AtomicInteger dropped = new AtomicInteger();

    public FloodFilter(Responder responder, Trunks trunks) {
        this.responder = responder;
        this.trunks = trunks;
    }

    @Override
    public FilterAction preProcess(PacketContext context) {
        InboundPacket packet = context.inPacket();
        ConnectPoint from = packet.receivedFrom();
        if (from.port().isLogical()
                || trunks.contains(from)
                || responder.admit(from, bytes(packet), packet.parsed() == null)) {
            return FilterAction.FILTER_INVALID; // PACKET_ALLOW would skip the other filters.
        }
        dropped.incrementAndGet();
        return FilterAction.PACKET_DENY;
    }

    private static byte[] bytes(InboundPacket packet) {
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
        return "bulkhead-dosguard";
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
