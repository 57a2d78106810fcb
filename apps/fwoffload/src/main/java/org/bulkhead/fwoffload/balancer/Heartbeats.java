package org.bulkhead.fwoffload.balancer;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.bulkhead.fwoffload.api.BackendPool;
import org.bulkhead.fwoffload.api.BackendReport;

/** What the backends' applications last reported. */
final class Heartbeats {
    static final long SILENCE_MILLIS = 2_000;

    private final Map<String, BackendReport> reports = new HashMap<>();
    private final Map<String, Long> times = new HashMap<>();

    void add(String application, BackendReport report, long now) {
        reports.put(application, report);
        times.put(application, now);
    }

    /** Empty for a backend that has no application, or whose application is silent. */
    Optional<BackendReport> of(BackendPool.Backend backend, long now) {
        return Optional.ofNullable(reports.get(backend.application))
                .filter(any -> now - times.get(backend.application) < SILENCE_MILLIS);
    }
}
