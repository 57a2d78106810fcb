package org.bulkhead.northbound.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Instant;
import java.util.Map;
import lombok.RequiredArgsConstructor;

/** An event as the audit log holds it. */
@RequiredArgsConstructor
public final class AuditRecord {
    public final int version;
    public final String time;
    public final String stream;
    public final String type;
    public final String actor;

    @JsonSetter(nulls = Nulls.AS_EMPTY)
    public final String from;

    public final String message;

    @JsonPropertyDescription("How many events this one stands for")
    public final long count;

    public final Map<String, String> details;

    public long epochMillis() {
        return Instant.parse(time).toEpochMilli();
    }
}
