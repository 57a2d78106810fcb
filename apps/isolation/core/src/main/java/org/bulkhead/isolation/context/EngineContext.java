package org.bulkhead.isolation.context;

import java.util.function.Supplier;
import org.bulkhead.isolation.api.IsolationEvent;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.net.api.Frame;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.onosproject.net.ConnectPoint;

/** What every decision consults, and the way out for what it decides. */
public final class EngineContext {
    private final EngineOutput effects;
    private Policy policy;
    private IsolationSettings settings = IsolationSettings.DEFAULTS;

    public EngineContext(Policy policy, EngineOutput effects) {
        this.policy = policy;
        this.effects = effects;
    }

    public Policy policy() {
        return policy;
    }

    public void setPolicy(Policy newPolicy) {
        policy = newPolicy;
    }

    public IsolationSettings settings() {
        return settings;
    }

    public void setSettings(IsolationSettings newSettings) {
        settings = newSettings;
    }

    public void emit(ConnectPoint port, byte[] frame) {
        effects.emit(port, frame);
    }

    /** Hands a frame to one station, at the station's own switch. */
    public void deliver(Frame frame, Station to) {
        effects.emit(to.port, frame.readdressed(to.mac, to.vlan));
    }

    public void audit(AuditEvent event) {
        effects.audit(event);
    }

    public void publish(IsolationEvent.Type type, Supplier<?> subject) {
        effects.publish(type, subject);
    }

    /** Records something that a station did and an operator should look at. */
    public void alert(String type, Station station, String message) {
        Actor actor = new Actor(station.macText(), station.port.toString());
        effects.audit(new AuditEvent(AuditEvent.Stream.ALERTS, type, actor, message));
    }
}
