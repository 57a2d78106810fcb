package org.bulkhead.isolation.forecast;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** The models that compete for each series. The series of one instance share a neural network. */
public final class ForecastModels {
    /** The usual choice where there is no scoring. */
    public static final String PLAIN_EWMA = "ewma 0.5";

    private final DenseForecaster dense = new DenseForecaster();

    public ScoredForecast newSeries() {
        // The first wins a tie, so a new series begins with its latest value.
        Map<String, Forecaster> models = new LinkedHashMap<>();
        IntStream.of(10, 9, 8, 7, 6, 5, 3, 1)
                .forEach(tenths -> models.put("ewma " + tenths / 10.0, new Ewma(tenths / 10.0)));
        models.put("holt-winters", new HoltWinters());
        models.put("linear", new LinearTrend());
        models.put("dense", dense.newSeries());
        return new ScoredForecast(models);
    }
}
