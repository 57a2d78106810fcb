package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Protocol;
import org.bulkhead.isolation.model.Passage;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;

class ConnectionTableTest {
    private static final long MINUTE = 60_000;
    private static final int PER_ACCOUNT = 2;

    private final ConnectionTable table = new ConnectionTable();
    private int port;

    @Test
    void udpIsForgottenAlthoughOlderTcpIsKept() {
        Tracked tcp = dormant(Protocol.TCP, "alice");
        dormant(Protocol.UDP, "alice");

        table.forgetTheLongDormant(4 * MINUTE);

        assertThat(table.all()).containsExactly(tcp);
    }

    @Test
    void oneThatIsHeardOfAgainKeepsNoOtherFromBeingForgotten() {
        Tracked first = dormant(Protocol.UDP, "alice");
        dormant(Protocol.UDP, "bob");

        table.markActive(first, 2 * MINUTE);
        table.forgetTheLongDormant(4 * MINUTE);

        assertThat(table.all()).containsExactly(first);
    }

    @Test
    void aDevicePushesOutOnlyItsOwn() {
        Tracked other = dormant(Protocol.TCP, "alice");
        dormant(Protocol.TCP, "mallory");
        Tracked second = dormant(Protocol.UDP, "mallory");
        Tracked third = dormant(Protocol.TCP, "mallory");

        assertThat(table.all()).containsExactly(other, second, third);
    }

    private Tracked dormant(Protocol protocol, String client) {
        Connection connection = new Connection(protocol, IpAddress.valueOf(1), ++port, IpAddress.valueOf(2), 80);
        Tracked tracked = new Tracked(connection, Passage.EXACT, client, "web", client, 0);
        table.activate(tracked);
        table.makeDormant(tracked, PER_ACCOUNT);
        return tracked;
    }
}
