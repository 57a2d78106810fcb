package org.bulkhead.switchsim;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Leaves under spines. Each leaf has a server, and clients whose servers are on the other leaves. */
final class LeafSpineNetwork {
    private static final long FIRST_ID = 0x101;
    private static final int FIRST_ADDRESS = 10 << 24 | 128 << 8;
    private static final int FIRST_UPLINK = 201;

    final List<EmulatedSwitch> switches = new ArrayList<>();
    final List<EmulatedHost> servers = new ArrayList<>();
    final List<EmulatedHost> clients = new ArrayList<>();
    final Handshakes handshakes;
    /** Each direction counts, as in ONOS. */
    final int links;

    LeafSpineNetwork(int spines, int leaves, int clientsOfALeaf, LongSupplier clock) {
        handshakes = new Handshakes(clock);
        links = 2 * spines * leaves;
        for (int i = 0; i < leaves + spines; i++) {
            switches.add(new EmulatedSwitch(FIRST_ID + i, clock, handshakes::onRule));
        }
        for (int leaf = 0; leaf < leaves; leaf++) {
            servers.add(host(leaf, 1, null));
            for (int spine = 0; spine < spines; spine++) {
                EmulatedSwitch below = switches.get(leaf);
                EmulatedSwitch above = switches.get(leaves + spine);
                below.plug(FIRST_UPLINK + spine, above.port(1 + leaf));
                above.plug(1 + leaf, below.port(FIRST_UPLINK + spine));
            }
        }
        for (int leaf = 0; leaf < leaves; leaf++) {
            for (int i = 0; i < clientsOfALeaf; i++) {
                clients.add(host(leaf, 2 + i, servers.get((leaf + 1 + i % (leaves - 1)) % leaves)));
            }
        }
    }

    void announce() {
        servers.forEach(host -> host.send(HostFrames.announcement(host)));
        clients.forEach(host -> host.send(HostFrames.announcement(host)));
    }

    private EmulatedHost host(int leaf, int port, EmulatedHost server) {
        return new EmulatedHost(
                FIRST_ADDRESS + (leaf << 8) + port, switches.get(leaf), port, server, handshakes::onSegment);
    }
}
