package org.bulkhead.isolation.forecast;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import lombok.RequiredArgsConstructor;

/** Runs several models on one series, scores them on what then happened, and knows the best. */
public final class ScoredForecast {
    /** A score forgets over about this many values. */
    private static final double MEMORY = 200;

    private final Map<String, Entrant> entrants = new LinkedHashMap<>();
    private long scored = -1;

    ScoredForecast(Map<String, Forecaster> models) {
        models.forEach((name, model) -> entrants.put(name, new Entrant(model)));
    }

    public void add(double latest, long now) {
        scored++;
        for (Entrant entrant : entrants.values()) {
            if (scored > 0) {
                entrant.error += (Math.abs(entrant.guess - latest) - entrant.error) / Math.min(scored, MEMORY);
            }
            entrant.guess = Math.max(0, entrant.model.next(latest, now));
        }
    }

    /** From now on the series is known to be higher by this much. No model is blamed for that step. */
    public void shift(double change) {
        for (Entrant entrant : entrants.values()) {
            entrant.model.shift(change);
            entrant.guess = Math.max(0, entrant.guess + change);
        }
    }

    public String best() {
        return Collections.min(entrants.entrySet(), Comparator.comparingDouble(each -> each.getValue().error))
                .getKey();
    }

    public double guessOf(String model) {
        return entrants.get(model).guess;
    }

    /** Each model's recent mean absolute error. */
    public Map<String, Double> errors() {
        return ImmutableMap.copyOf(Maps.transformValues(entrants, entrant -> entrant.error));
    }

    @RequiredArgsConstructor
    private static final class Entrant {
        final Forecaster model;
        double guess;
        double error;
    }
}
