package org.bulkhead.fwoffload.onos;

import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.pool.Pool;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.onlab.packet.IpAddress;

/** Passes on what happens in the pool: to isolation, the tracker, storage and the audit log. */
@RequiredArgsConstructor
final class PoolEvents implements Pool.Listener {
    private final Engine engine;
    private final IsolationLink isolation;
    private final Storage storage;
    private final AuditLog audit;

    @Override
    public void changed() {
        isolation.reconsider();
    }

    @Override
    public void cameUp(String firewall) {
        alert("firewall-up", firewall, "is alive");
    }

    @Override
    public void wentDown(String firewall, String cause) {
        alert("firewall-down", firewall, "is down: " + cause);
        engine.post((tracker, now) -> tracker.firewallLost(firewall, now));
    }

    @Override
    public void assigned(IpAddress device, String firewall) {
        storage.assign(device, firewall);
        engine.post((tracker, now) -> tracker.moved(device, firewall, now));
    }

    private void alert(String type, String firewall, String what) {
        String message = "the firewall " + firewall + " " + what;
        audit.record(new AuditEvent(AuditEvent.Stream.ALERTS, type, Actor.SYSTEM, message).with("firewall", firewall));
    }
}
