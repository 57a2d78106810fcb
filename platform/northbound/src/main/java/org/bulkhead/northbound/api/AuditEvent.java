package org.bulkhead.northbound.api;

import com.google.common.collect.ImmutableMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.bulkhead.runtime.api.Json;

/** Something that happened, for the audit log. */
public final class AuditEvent {
    /** Each stream has disk space of its own, so a flood in one cannot push events out of another. */
    public enum Stream {
        /** What people decided. Never coalesced. */
        CHANGES,
        /** What devices did that an operator should look at. */
        ALERTS,
        /** Traffic that the policy does not allow. */
        DENIALS,
        /** That a grant was used. Never coalesced. */
        USAGE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final Stream stream;
    /** A stable name to search and alert on, such as {@code grant} or {@code spoofing}. */
    public final String type;

    public final Actor actor;
    /** A sentence. Events with the same type, actor and message are repeats of each other. */
    public final String message;

    public final Map<String, String> details;

    /** Completes when storage has the change that this describes. */
    public final CompletableFuture<?> stored;

    private final boolean inForce;

    public AuditEvent(Stream stream, String type, Actor actor, String message) {
        this.stream = stream;
        this.type = type;
        this.actor = actor;
        this.message = message;
        details = Map.of();
        stored = CompletableFuture.completedFuture(null);
        inForce = true;
    }

    private AuditEvent(
            AuditEvent original,
            String message,
            Map<String, String> details,
            CompletableFuture<?> stored,
            boolean inForce) {
        stream = original.stream;
        type = original.type;
        actor = original.actor;
        this.message = message;
        this.details = details;
        this.stored = stored;
        this.inForce = inForce;
    }

    public static AuditEvent change(String type, Actor actor, String message) {
        return new AuditEvent(Stream.CHANGES, type, actor, message);
    }

    /** A copy with one more detail, for programs to read. */
    public AuditEvent with(String name, Object value) {
        Map<String, String> more = ImmutableMap.<String, String>builder()
                .putAll(details)
                .put(name, value.toString())
                .build();
        return new AuditEvent(this, message, more, stored, inForce);
    }

    /** The same, if there is a value. */
    public AuditEvent withAny(String name, Optional<?> value) {
        return value.map(present -> with(name, present)).orElse(this);
    }

    /** A change that has taken effect and is on its way to storage. The log calls it done only once it is there. */
    public AuditEvent whenStored(CompletableFuture<?> confirmation) {
        return whenStored(confirmation, true);
    }

    /** A change that has not taken effect, but that storage may have kept without confirming it. */
    public AuditEvent inDoubt() {
        return whenStored(CompletableFuture.failedFuture(new IllegalStateException("not confirmed")), false);
    }

    AuditEvent whenStored(CompletableFuture<?> confirmation, boolean tookEffect) {
        return new AuditEvent(this, message, details, confirmation, tookEffect);
    }

    /** What the log says instead if storage does not confirm the change. */
    public AuditEvent unconfirmed() {
        String doubt = inForce
                ? "took effect, but not confirmed by storage, so a restart or a new leader may undo it: "
                : "not confirmed by storage, so it may or may not have happened: ";
        return new AuditEvent(this, doubt + message, details, stored, inForce)
                .with("stored", "unconfirmed")
                .with("tookEffect", inForce);
    }

    /** What follows that if the confirmation comes after all. */
    public AuditEvent confirmedLate() {
        AuditEvent late = new AuditEvent(stream, "stored", actor, "now confirmed by storage: " + message);
        return new AuditEvent(late, late.message, details, late.stored, true).with("change", type);
    }

    public AuditRecord toRecord(long time, long count) {
        return new AuditRecord(
                1, Json.time(time), stream.toString(), type, actor.name, actor.from, message, count, details);
    }
}
