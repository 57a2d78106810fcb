package org.bulkhead.northbound.api;

import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/** The conditions that a search of the audit log has beyond those of any list. They also limit what is read from disk. */
public final class AuditSearch {
    private AuditSearch() {}
    /** Newest first. Each condition may be null. */
    public static Stream<AuditRecord> find(AuditLog log, String stream, String since, String until) {
        long earliest =
                UserInput.named("since", since).optional(UserInput::time).orElse(Long.MIN_VALUE);
        long latest = UserInput.named("until", until).optional(UserInput::time).orElse(Long.MAX_VALUE);
        Set<AuditEvent.Stream> streams = UserInput.named("stream", stream)
                .optional(name -> EnumSet.of(name.oneOf(AuditEvent.Stream.class)))
                .orElse(EnumSet.allOf(AuditEvent.Stream.class));
        return log.read(streams)
                .takeWhile(event -> event.epochMillis() >= earliest)
                .filter(event -> event.epochMillis() <= latest);
    }
}
