package org.bulkhead.fwoffload.pool;

import static org.assertj.core.api.Assertions.assertThat;

import org.bulkhead.isolation.api.Firewall;
import org.junit.jupiter.api.Test;
import org.onosproject.net.ConnectPoint;

class LivePortsTest {
    private final ConnectPoint inside = ConnectPoint.deviceConnectPoint("of:1/1");
    private final ConnectPoint outside = ConnectPoint.deviceConnectPoint("of:1/2");
    private final Firewall firewall = new Firewall("a", inside, outside);
    private final LivePorts ports = new LivePorts();

    @Test
    void aPulledCableCountsAtOnceAndALostSwitchOnlyIfItStaysAway() {
        ports.setPort(inside, true);
        assertThat(ports.isPlugged(firewall, 1)).isFalse();
        ports.setPort(outside, true);

        ports.switchLost(inside.deviceId(), 1);
        assertThat(ports.isPlugged(firewall, LivePorts.RECONNECT_MILLIS)).isTrue();
        assertThat(ports.isPlugged(firewall, LivePorts.RECONNECT_MILLIS + 1)).isFalse();

        ports.setPort(inside, true);
        ports.setPort(outside, true);
        assertThat(ports.isPlugged(firewall, 60_000)).isTrue();
        ports.setPort(outside, false);
        assertThat(ports.isPlugged(firewall, 60_000)).isFalse();
    }
}
