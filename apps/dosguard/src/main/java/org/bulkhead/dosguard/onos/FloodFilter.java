package org.bulkhead.dosguard.onos;

import org.bulkhead.net.api.TrunkTracker;
import org.bulkhead.southbound.api.DedicatedSwitches;
import org.bulkhead.southbound.api.PacketFilter;
import org.onlab.packet.Ethernet;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.packet.InboundPacket;

/**
 * Counts packet-ins before any app sees them. As a filter it can also drop a flood for all of them: what is already
 * queued when the rule goes in, and everything if the switch has no room for the rule.
 */
public final class FloodFilter extends PacketFilter {
    private final DosguardRuntime runtime;
    private final TrunkTracker trunks;

    public FloodFilter(DosguardRuntime runtime, TrunkTracker trunks) {
        super("bulkhead-dosguard");
        this.runtime = runtime;
        this.trunks = trunks;
    }

    @Override
    protected boolean admits(InboundPacket packet) {
        ConnectPoint from = packet.receivedFrom();
        Ethernet frame = packet.parsed();
        boolean trunk = trunks.isTrunk(from, System.currentTimeMillis());
        // Most packet-ins of a trunk need not take the engine's lock.
        return from.port().isLogical()
                || DedicatedSwitches.contains(from.deviceId())
                || isTapped(packet)
                || trunk && frame != null && !isLinkDiscovery(frame.getEtherType())
                || runtime.admit(from, trunk, bytes(packet), frame == null);
    }

    private static boolean isLinkDiscovery(short etherType) {
        return etherType == Ethernet.TYPE_LLDP || etherType == Ethernet.TYPE_BSN;
    }
}
