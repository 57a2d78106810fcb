package org.bulkhead.isolation.context;

import org.bulkhead.common.audit.AuditEvent;
import org.onosproject.net.ConnectPoint;

/** What decisions do to the world, apart from rules and records. Neither method may wait. */
public interface Effects {
    void emit(ConnectPoint port, byte[] frame);

    void audit(AuditEvent event);
}
