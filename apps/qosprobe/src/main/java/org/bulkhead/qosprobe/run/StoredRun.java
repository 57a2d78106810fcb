package org.bulkhead.qosprobe.run;

import com.fasterxml.jackson.core.JsonProcessingException;
import lombok.RequiredArgsConstructor;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.runtime.api.Json;

/** A run as it is stored. Its series stay JSON text until someone asks for them, which takes a fraction of the memory. */
@RequiredArgsConstructor
final class StoredRun {
    final String details;
    final ProbeRun summary;

    static StoredRun of(ProbeRun run) {
        ProbeRun series = copySeries(run, ProbeRun.builder().build());
        return new StoredRun(
                Json.encode(series).toString(), copySeries(ProbeRun.builder().build(), run));
    }

    ProbeRun withSeries() {
        try {
            return copySeries(Json.decode(Json.parse(details), ProbeRun.class), summary);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("the stored run " + summary.id + " is damaged", e);
        }
    }

    private static ProbeRun copySeries(ProbeRun from, ProbeRun to) {
        return to.toBuilder()
                .axis(from.axis)
                .plots(from.plots)
                .trials(from.trials)
                .build();
    }
}
