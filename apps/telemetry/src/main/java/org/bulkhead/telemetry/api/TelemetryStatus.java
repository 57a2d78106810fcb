package org.bulkhead.telemetry.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.google.common.base.CaseFormat;
import java.util.List;
import java.util.Map;
import lombok.RequiredArgsConstructor;

/** The counts are since telemetry started. */
@RequiredArgsConstructor
public final class TelemetryStatus {
    @JsonPropertyDescription("From sensors and exporters, before they are merged")
    public final long observedRecords;

    public final long storedRecords;

    @JsonPropertyDescription("Flows that are remembered in order to count them once")
    public final int trackedFlows;

    public final long historyBytes;

    @JsonPropertyDescription("What was dropped, by cause")
    public final Map<Loss, Long> losses;

    public final List<String> warnings;

    public enum Loss {
        /** Datagrams from an address that no collector names. */
        UNKNOWN_EXPORTER,
        /** Datagrams that are cut short, or of another protocol. */
        MALFORMED,
        /** Sets of records whose template has not come. */
        MISSING_TEMPLATE,
        /** Records that the history was too slow for, or could not write. */
        HISTORY,
        /** Records that an export or another app was too slow for, or could not send. */
        EXPORT;

        @Override
        public String toString() {
            return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
        }
    }
}
