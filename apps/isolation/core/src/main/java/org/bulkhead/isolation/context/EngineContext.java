package org.bulkhead.isolation.context;

import java.util.Optional;
import java.util.function.Supplier;
import lombok.Getter;
import lombok.Setter;
import org.bulkhead.isolation.api.IsolationEvent;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.api.PortAccessListener;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.net.api.Frame;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.onosproject.net.ConnectPoint;

/** The current policy and settings, and the engine's output. */
public final class EngineContext {
    private final EngineOutput output;

    @Getter
    private volatile Policy policy;

    @Getter
    private IsolationSettings settings = IsolationSettings.DEFAULTS;

    @Getter
    @Setter
    private Optional<PortAccessListener> authenticator = Optional.empty();

    public EngineContext(Policy policy, EngineOutput output) {
        this.policy = policy;
        this.output = output;
    }

    public void setPolicy(Policy newPolicy) {
        policy = newPolicy;
    }

    public void setSettings(IsolationSettings newSettings) {
        settings = newSettings;
    }

    public void emit(ConnectPoint port, byte[] frame) {
        output.emit(port, frame);
    }

    /** Hands a frame to one station, at the station's own switch. */
    public void deliver(Frame frame, Station to) {
        output.emit(to.port, frame.readdressed(to.mac, to.vlan));
    }

    public void audit(AuditEvent event) {
        output.audit(event);
    }

    public void publish(IsolationEvent.Type type, Supplier<?> subject) {
        output.publish(type, subject);
    }

    /** Records something that a station did and an operator should look at. */
    public void alert(String type, Station station, String message) {
        Actor actor = new Actor(station.macText(), station.port.toString());
        output.audit(new AuditEvent(AuditEvent.Stream.ALERTS, type, actor, message));
    }
}
