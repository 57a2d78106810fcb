package org.bulkhead.northbound.api;

import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The conditions that a search of the audit log has beyond those of any list. They also limit what is read from disk. */
public final class AuditSearch {
    public static final List<String> CONDITIONS = List.of("stream", "since", "until", "service", "user");

    private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

    private AuditSearch() {}

    /** Newest first. It reads the {@link #CONDITIONS} from the query. A date stands for that whole day in UTC. */
    public static Stream<AuditRecord> find(AuditLog log, UserInput query) {
        long earliest = query.field("since").optional(input -> time(input, 0)).orElse(Long.MIN_VALUE);
        long latest = query.field("until")
                .optional(input -> time(input, DAY_MILLIS - 1))
                .orElse(Long.MAX_VALUE);
        Set<AuditEvent.Stream> streams = query.field("stream")
                .optional(name -> EnumSet.of(name.oneOf(AuditEvent.Stream.class)))
                .orElse(EnumSet.allOf(AuditEvent.Stream.class));
        Optional<String> service = query.field("service").optional(UserInput::text);
        Optional<String> user = query.field("user").optional(UserInput::text);
        return log.read(streams)
                .takeWhile(event -> event.epochMillis() >= earliest)
                .filter(event -> event.epochMillis() <= latest)
                .filter(event -> service.isEmpty() || service.get().equalsIgnoreCase(event.details.get("service")))
                .filter(event -> user.isEmpty()
                        || user.get().equalsIgnoreCase(event.actor)
                        || user.get().equalsIgnoreCase(event.details.get("user")));
    }

    private static long time(UserInput input, long intoDay) {
        return input.text().matches("[0-9-]{10}") ? input.date().toEpochDay() * DAY_MILLIS + intoDay : input.time();
    }
}
