package org.bulkhead.isolation.balance;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.api.LinkLoad;
import org.bulkhead.isolation.api.LoadSample;
import org.bulkhead.isolation.forecast.ForecastModels;
import org.bulkhead.isolation.forecast.ScoredForecast;
import org.onosproject.net.ConnectPoint;

/** The forecasts of what each trunk sends, and its latest snapshots. */
final class LinkForecasts {
    private static final int HISTORY = 120;
    /** A link that comes back after this long begins anew. */
    private static final long FORGET_MILLIS = 86_400_000;

    private final ForecastModels models = new ForecastModels();
    private final Map<ConnectPoint, Series> byPort = new HashMap<>();
    /** Those with a figure in the last snapshot. */
    private Set<ConnectPoint> fresh = Set.of();

    private boolean scoring;

    void add(Map<ConnectPoint, Double> kbps, IsolationSettings.RoutingMode mode, long now) {
        scoring = mode != IsolationSettings.RoutingMode.EWMA;
        fresh = Set.copyOf(kbps.keySet());
        kbps.forEach((port, latest) ->
                byPort.computeIfAbsent(port, any -> new Series()).add(latest, now));
        byPort.values().removeIf(series -> now - series.latest.time > FORGET_MILLIS);
    }

    /** NaN without fresh statistics. */
    double expected(ConnectPoint port) {
        return fresh.contains(port) ? byPort.get(port).guess() : Double.NaN;
    }

    void shift(ConnectPoint port, double kbps) {
        byPort.get(port).forecast.shift(kbps);
    }

    LinkLoad loadOf(ConnectPoint port) {
        Series series = byPort.get(port);
        return !fresh.contains(port)
                ? LinkLoad.UNKNOWN
                : new LinkLoad(
                        Optional.of(series.latest.kbps),
                        Optional.of(Math.round(series.guess())),
                        Optional.of(series.model()),
                        Maps.transformValues(series.forecast.errors(), Math::round));
    }

    List<LoadSample> historyOf(ConnectPoint port) {
        return byPort.containsKey(port) ? List.copyOf(byPort.get(port).history) : List.of();
    }

    private final class Series {
        final ScoredForecast forecast = models.newSeries();
        final Queue<LoadSample> history = EvictingQueue.create(HISTORY);
        LoadSample latest;

        void add(double kbps, long now) {
            latest = new LoadSample(now, Math.round(kbps), Math.round(latest == null ? kbps : guess()));
            history.add(latest);
            forecast.add(kbps, now);
        }

        String model() {
            return scoring ? forecast.best() : ForecastModels.PLAIN_EWMA;
        }

        double guess() {
            return forecast.guessOf(model());
        }
    }
}
