package org.bulkhead.isolation.context;

import java.util.function.Supplier;
import org.bulkhead.isolation.api.IsolationEvent;
import org.bulkhead.northbound.api.AuditEvent;
import org.onosproject.net.ConnectPoint;

/** The engine's output apart from flows and stored records: packet-outs, audit events and app events. No method may wait. */
public interface EngineOutput {
    void emit(ConnectPoint port, byte[] frame);

    void audit(AuditEvent event);

    /** The subject is asked for only if someone listens. */
    default void publish(IsolationEvent.Type type, Supplier<?> subject) {}
}
