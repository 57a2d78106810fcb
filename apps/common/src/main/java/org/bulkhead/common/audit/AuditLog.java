package org.bulkhead.common.audit;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import java.util.stream.Stream;

/** The audit log that all of Bulkhead's apps write to. */
public interface AuditLog {
    /** Queues an event, or counts it if it is a repeat. Never waits for the disk. */
    void record(AuditEvent event);

    /** Returns when everything queued so far has been written. */
    void flush();

    /** The events of these streams, newest first. They are read from disk only as far as they are consumed. */
    Stream<JsonNode> read(Set<AuditEvent.Stream> streams);
}
