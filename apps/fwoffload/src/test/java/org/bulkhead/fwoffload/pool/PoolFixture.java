package org.bulkhead.fwoffload.pool;

import java.util.List;
import org.bulkhead.isolation.api.Firewall;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/** Pools for tests. */
public final class PoolFixture {
    static final Firewall A = firewall("a", 1);
    static final Firewall B = firewall("b", 3);

    private PoolFixture() {}

    /** Has the firewalls a and b, and notes the name of each that dies. */
    public static FirewallPool wired(List<String> deaths, long now) {
        FirewallPool.Listener listener = new FirewallPool.Listener() {
            @Override
            public void changed() {}

            @Override
            public void cameUp(String firewall) {}

            @Override
            public void wentDown(String firewall, String cause) {
                deaths.add(firewall);
            }

            @Override
            public void assigned(IpAddress device, String firewall) {}
        };
        FirewallPool pool = new FirewallPool(listener, now);
        pool.setSilenceMillis(2_000);
        pool.wire(List.of(A, B));
        return pool;
    }

    static Firewall firewall(String name, int port) {
        return new Firewall(
                name, ConnectPoint.fromString("of:1/" + port), ConnectPoint.fromString("of:1/" + (port + 1)));
    }
}
