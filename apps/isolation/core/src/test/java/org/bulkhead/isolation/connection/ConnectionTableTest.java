package org.bulkhead.isolation.connection;

import static org.assertj.core.api.Assertions.assertThat;

import org.bulkhead.isolation.api.PathType;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;

class ConnectionTableTest {
    private static final long MINUTE = 60_000;
    private static final int PER_ACCOUNT = 2;

    private final ConnectionTable table = new ConnectionTable((decision, now) -> {});
    private int port;

    @Test
    void udpIsForgottenAlthoughOlderTcpIsKept() {
        ConnectionEntry tcp = dormant(Protocol.TCP, "alice");
        dormant(Protocol.UDP, "alice");

        table.expireDormant(4 * MINUTE);

        assertThat(table.all()).containsExactly(tcp);
    }

    @Test
    void oneThatIsHeardOfAgainKeepsNoOtherFromBeingForgotten() {
        ConnectionEntry first = dormant(Protocol.UDP, "alice");
        dormant(Protocol.UDP, "bob");

        table.markActive(first, 2 * MINUTE);
        table.expireDormant(4 * MINUTE);

        assertThat(table.all()).containsExactly(first);
    }

    @Test
    void aDevicePushesOutOnlyItsOwn() {
        ConnectionEntry other = dormant(Protocol.TCP, "alice");
        dormant(Protocol.TCP, "mallory");
        ConnectionEntry second = dormant(Protocol.UDP, "mallory");
        ConnectionEntry third = dormant(Protocol.TCP, "mallory");

        assertThat(table.all()).containsExactly(other, second, third);
    }

    private ConnectionEntry dormant(Protocol protocol, String client) {
        FiveTuple connection = new FiveTuple(protocol, IpAddress.valueOf(1), ++port, IpAddress.valueOf(2), 80);
        ConnectionEntry entry = new ConnectionEntry(connection, PathType.EXACT, client, "web", client, 0);
        table.activate(entry);
        table.makeDormant(entry, PER_ACCOUNT);
        return entry;
    }
}
