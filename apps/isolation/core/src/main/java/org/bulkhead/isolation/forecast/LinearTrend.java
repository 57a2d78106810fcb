package org.bulkhead.isolation.forecast;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/** Extends the straight line through the last few values. */
final class LinearTrend implements Forecaster {
    private static final int WINDOW = 6;

    private final List<Double> recent = new ArrayList<>();

    @Override
    public double next(double latest, long now) {
        recent.add(latest);
        if (recent.size() > WINDOW) {
            recent.remove(0);
        }
        SimpleRegression line = new SimpleRegression();
        recent.forEach(value -> line.addData(line.getN(), value));
        return recent.size() < 2 ? latest : line.predict(recent.size());
    }

    @Override
    public void shift(double change) {
        recent.replaceAll(value -> value + change);
    }
}
