package org.bulkhead.southbound.openflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.bulkhead.southbound.api.TopologyListener;
import org.junit.jupiter.api.Test;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

class DeferredTopologyTest implements TopologyListener {
    private static final ConnectPoint PORT = ConnectPoint.deviceConnectPoint("of:1/1");

    private final List<String> events = new ArrayList<>();
    private boolean available = true;
    private boolean overdue;
    private long now;
    private final DeferredTopology topology = new DeferredTopology(this, any -> available, () -> overdue, () -> now);

    @Test
    void aChangeOfMasterLosesNothing() {
        loseSwitchAndLink();
        releaseAt(DeferredTopology.RETURN_MILLIS - 1);
        topology.switchChanged(PORT.deviceId(), true);
        topology.linkChanged(PORT, PORT, true);
        releaseAt(60_000);

        assertThat(events).containsExactly("switch true", "link true");
    }

    @Test
    void aSwitchThatNoNodeHasIsLostBeforeItsLinks() {
        available = false;
        loseSwitchAndLink();

        releaseAt(DeferredTopology.TAKEOVER_MILLIS);
        assertThat(events).containsExactly("switch false");
        releaseAt(DeferredTopology.RETURN_MILLIS);
        assertThat(events).containsExactly("switch false", "link false");
    }

    @Test
    void aQuickRestartIsNotMissed() {
        available = false;
        loseSwitchAndLink();
        topology.switchChanged(PORT.deviceId(), true);

        assertThat(events).containsExactly("switch false", "switch true");
    }

    @Test
    void lossesWaitForAnOverdueLeaseButAPulledCableDoesNot() {
        overdue = true;
        loseSwitchAndLink();
        topology.portChanged(PORT, false);
        releaseAt(DeferredTopology.RETURN_MILLIS);
        assertThat(events).containsExactly("port false");

        overdue = false;
        topology.release();
        assertThat(events).containsExactly("port false", "switch false", "link false");
    }

    private void loseSwitchAndLink() {
        topology.switchChanged(PORT.deviceId(), false);
        topology.linkChanged(PORT, PORT, false);
    }

    private void releaseAt(long time) {
        now = time;
        topology.release();
    }

    @Override
    public void linkChanged(ConnectPoint from, ConnectPoint to, boolean present) {
        events.add("link " + present);
    }

    @Override
    public void switchChanged(DeviceId device, boolean connected) {
        events.add("switch " + connected);
    }

    @Override
    public void portChanged(ConnectPoint port, boolean up) {
        events.add("port " + up);
    }
}
