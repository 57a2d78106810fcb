package org.bulkhead.analyser.routing;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.apache.commons.math3.stat.StatUtils;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.forecast.ForecastModels;
import org.bulkhead.isolation.forecast.ScoredForecast;

/** Plays traffic matrices in order, under each way of routing. Routes are set before their matrix is seen. */
final class RoutingReplay {
    final int matrices;
    final Map<String, Strategy> strategies = new LinkedHashMap<>();
    /** Of each link's load on shortest paths, one matrix ahead, as a share of the mean load. */
    final Map<String, Double> forecastErrors = new LinkedHashMap<>();
    /** How often each kind of model was the one in use. */
    final Map<String, Double> modelShares = new TreeMap<>();

    private final long millisApart;

    @RequiredArgsConstructor
    static final class Strategy {
        final double meanPeakUtilization;
        final double maxPeakUtilization;
        /** Null for the optimum. */
        final Integer bucketsMoved;

        static Strategy of(double[] peaks, Integer bucketsMoved) {
            return new Strategy(StatUtils.mean(peaks), StatUtils.max(peaks), bucketsMoved);
        }
    }

    RoutingReplay(Backbone backbone, List<double[]> demands, int secondsApart) {
        matrices = demands.size();
        millisApart = 1_000L * secondsApart;
        List<double[]> loads = route(backbone, demands, IsolationSettings.RoutingMode.STATIC);
        route(backbone, demands, IsolationSettings.RoutingMode.EWMA);
        route(backbone, demands, IsolationSettings.RoutingMode.FORECAST);
        strategies.put(
                "optimal",
                Strategy.of(
                        IntStream.range(0, matrices)
                                .parallel()
                                .mapToDouble(
                                        i -> OptimalRouting.peak(backbone, demands.get(i), backbone.peak(loads.get(i))))
                                .toArray(),
                        null));
        scoreForecasts(loads);
    }

    private List<double[]> route(Backbone backbone, List<double[]> demands, IsolationSettings.RoutingMode mode) {
        BackboneRouting routing = new BackboneRouting(backbone, mode);
        List<double[]> loads = new ArrayList<>();
        demands.forEach(matrix -> loads.add(routing.carry(matrix, loads.size() * millisApart)));
        strategies.put(
                mode.toString(),
                Strategy.of(loads.stream().mapToDouble(backbone::peak).toArray(), routing.moves));
        return loads;
    }

    /** EWMA's figure is that of the weight that proves best, which nobody could have known. */
    private void scoreForecasts(List<double[]> loads) {
        ForecastModels models = new ForecastModels();
        List<ScoredForecast> links =
                Stream.generate(models::newSeries).limit(loads.get(0).length).collect(Collectors.toList());
        double total = Math.max(
                Double.MIN_NORMAL,
                loads.stream().skip(1).mapToDouble(StatUtils::sum).sum());
        Map<String, Double> errors = new LinkedHashMap<>();
        for (int step = 0; step < matrices; step++) {
            for (int link = 0; link < links.size(); link++) {
                ScoredForecast forecast = links.get(link);
                double load = loads.get(step)[link];
                if (step > 0) {
                    errors.merge("scored", Math.abs(forecast.guessOf(forecast.best()) - load), Double::sum);
                    forecast.errors()
                            .keySet()
                            .forEach(model ->
                                    errors.merge(model, Math.abs(forecast.guessOf(model) - load), Double::sum));
                    modelShares.merge(kindOf(forecast.best()), 1.0 / links.size() / (matrices - 1), Double::sum);
                }
                forecast.add(load, step * millisApart);
            }
        }
        errors.forEach((model, error) -> forecastErrors.merge(kindOf(model), error / total, Math::min));
    }

    private static String kindOf(String model) {
        return model.split(" ")[0];
    }
}
