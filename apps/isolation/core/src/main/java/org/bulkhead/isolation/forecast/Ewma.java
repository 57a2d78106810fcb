package org.bulkhead.isolation.forecast;

import lombok.RequiredArgsConstructor;

/** An exponentially weighted moving average. */
@RequiredArgsConstructor
final class Ewma implements Forecaster {
    private final double weight;
    private double level = Double.NaN;

    @Override
    public double next(double latest, long now) {
        level = Double.isNaN(level) ? latest : level + weight * (latest - level);
        return level;
    }

    @Override
    public void shift(double change) {
        level += change;
    }
}
