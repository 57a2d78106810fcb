package org.bulkhead.fwoffload.onos;

import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.OffloadEvent;
import org.bulkhead.fwoffload.api.OffloadListener;
import org.bulkhead.fwoffload.pool.FirewallPool;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.EventPublisher;
import org.onlab.packet.IpAddress;

/** Passes on what happens in the pool: to isolation, the tracker, storage, the audit log and listeners. */
@RequiredArgsConstructor
final class PoolEventHandler implements FirewallPool.Listener {
    private final TrackerLoop loop;
    private final IsolationAdapter isolation;
    private final OffloadStore storage;
    private final AuditLog audit;
    private final EventPublisher<OffloadEvent, OffloadListener> listeners;

    @Override
    public void changed() {
        isolation.reconsider();
    }

    @Override
    public void cameUp(String firewall) {
        alert("firewall-up", firewall, "is alive");
        listeners.publish(() -> new OffloadEvent(OffloadEvent.Type.FIREWALL_UP, firewall));
    }

    @Override
    public void wentDown(String firewall, String cause) {
        alert("firewall-down", firewall, "is down: " + cause);
        listeners.publish(() -> new OffloadEvent(OffloadEvent.Type.FIREWALL_DOWN, firewall));
        loop.post((tracker, now) -> tracker.firewallLost(firewall, now));
    }

    @Override
    public void assigned(IpAddress device, String firewall) {
        storage.assign(device, firewall);
        loop.post((tracker, now) -> tracker.moved(device, firewall, now));
    }

    private void alert(String type, String firewall, String what) {
        String message = "the firewall " + firewall + " " + what;
        audit.record(new AuditEvent(AuditEvent.Stream.ALERTS, type, Actor.SYSTEM, message).with("firewall", firewall));
    }
}
