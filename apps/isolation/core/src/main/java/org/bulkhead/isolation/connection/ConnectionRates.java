package org.bulkhead.isolation.connection;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.balance.HeavyConnection;
import org.bulkhead.isolation.forecast.RateMeter;
import org.bulkhead.southbound.api.FlowStats;

/** Measures the connections that have carried enough to be worth a move, from the counters of their first flows. */
@RequiredArgsConstructor
public final class ConnectionRates {
    private static final long LEAST_BYTES = 250_000;
    private static final long FRESH_MILLIS = 20_000;
    /** Open vSwitch updates its counters twice a second, so a shorter span says little. */
    private static final long LEAST_SPAN_MILLIS = 2_000;

    private final IdleDetector flows;
    private final Map<Long, Reading> byCookie = new HashMap<>();

    public void onReports(List<FlowStats> reports, long now) {
        for (FlowStats report : reports) {
            if (report.bytes >= LEAST_BYTES && flows.enteringBy(report.cookie).isPresent()) {
                byCookie.computeIfAbsent(report.cookie, any -> new Reading()).add(report.bytes, now);
            }
        }
    }

    public List<HeavyConnection> heavy(long now) {
        byCookie.values().removeIf(reading -> now - reading.time > FRESH_MILLIS);
        return byCookie.keySet().stream()
                .flatMap(cookie -> flows.enteringBy(cookie).stream())
                .distinct()
                .filter(entry -> PathPlanner.mayBeSpread(entry, entry.flows.marking)
                        && entry.flows.route.gateways().isEmpty())
                .map(entry -> new HeavyConnection(
                        entry.connection, entry.flows.route, kbpsOf(entry.forwardCookie), kbpsOf(entry.reverseCookie)))
                .filter(heavy -> heavy.kbps + heavy.kbpsBack > 0)
                .collect(Collectors.toList());
    }

    /** NaN after one reading. */
    private double kbpsOf(long cookie) {
        return byCookie.containsKey(cookie) ? byCookie.get(cookie).kbps : 0;
    }

    private static final class Reading {
        final RateMeter meter = new RateMeter();
        long time;
        double kbps;

        void add(long bytes, long now) {
            if (now - time >= LEAST_SPAN_MILLIS) {
                kbps = meter.next(bytes, now);
                time = now;
            }
        }
    }
}
