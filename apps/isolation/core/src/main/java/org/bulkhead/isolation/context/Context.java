package org.bulkhead.isolation.context;

import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.audit.AuditEvent;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.isolation.model.Station;
import org.bulkhead.isolation.policy.Policy;
import org.onosproject.net.ConnectPoint;

/** What every decision consults, and the way out for what it decides. */
public final class Context {
    private final Effects effects;
    private Policy policy;
    private Settings settings = Settings.DEFAULTS;

    public Context(Policy policy, Effects effects) {
        this.policy = policy;
        this.effects = effects;
    }

    public Policy policy() {
        return policy;
    }

    public void setPolicy(Policy newPolicy) {
        policy = newPolicy;
    }

    public Settings settings() {
        return settings;
    }

    public void setSettings(Settings newSettings) {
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

    /** Records something that a station did and an operator should look at. */
    public void alert(String type, Station station, String message) {
        Actor actor = new Actor(station.macText(), station.port.toString());
        effects.audit(new AuditEvent(AuditEvent.Stream.ALERTS, type, actor, message));
    }
}
