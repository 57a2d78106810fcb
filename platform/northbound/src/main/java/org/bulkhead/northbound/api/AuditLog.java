package org.bulkhead.northbound.api;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The audit log that all of Bulkhead's apps write to. */
public interface AuditLog {
    /** Queues an event, or counts it if it is a repeat. Never waits for the disk. */
    void record(AuditEvent event);

    /** Returns when everything queued so far has been written. */
    void flush();

    /** The events of these streams, newest first. They are read from disk only as far as they are consumed. */
    Stream<AuditRecord> read(Set<AuditEvent.Stream> streams);

    /**
     * This log for an app that records each change after it has written it. All its changes then wait for storage, as
     * with {@link AuditEvent#whenStored}.
     *
     * @param stored completes when all that the app has written so far is durable
     * @param leading whether the app's changes still take effect
     */
    default AuditLog confirmedBy(Supplier<CompletableFuture<?>> stored, BooleanSupplier leading) {
        AuditLog log = this;
        return new AuditLog() {
            @Override
            public void record(AuditEvent event) {
                boolean isChange = event.stream == AuditEvent.Stream.CHANGES;
                log.record(isChange ? event.whenStored(stored.get(), leading.getAsBoolean()) : event);
            }

            @Override
            public void flush() {
                log.flush();
            }

            @Override
            public Stream<AuditRecord> read(Set<AuditEvent.Stream> streams) {
                return log.read(streams);
            }
        };
    }
}
