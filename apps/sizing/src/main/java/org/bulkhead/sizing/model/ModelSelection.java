package org.bulkhead.sizing.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.bulkhead.sizing.api.Estimate;
import org.bulkhead.sizing.api.ModelScore;

/** Scores each model by five-fold cross-validation, and takes the best. A configuration's runs stay in one fold, or a model could just look them up. */
public final class ModelSelection {
    public static final int LEAST_CONFIGURATIONS = 10;

    private static final int FOLDS = 5;
    private static final double CONFIDENCE = 0.9;
    private static final int LEAST_POINTS_ON_A_CURVE = 3;

    /** Best first. */
    public final List<ModelScore> models;
    /** Of guessing the mean. */
    public final double meanRmse;

    private final List<Measurement> known;
    private final boolean relative;
    private final Map<String, Function<List<Measurement>, PerformanceModel>> kinds = new LinkedHashMap<>();
    private final PerformanceModel best;
    private final Scaling hullScaling;
    private final Interpolation hull;

    private ModelSelection(List<Measurement> measurements, boolean relative) {
        this.relative = relative;
        known = new ArrayList<>(measurements);
        Collections.shuffle(known, new Random(1));
        if (!relative) {
            addKinds("", Scaling.of(known, false));
        }
        if (known.stream().allMatch(each -> StatUtils.min(each.inputs) > 0 && StatUtils.min(each.runs) > 0)) {
            addKinds("log-", Scaling.of(known, true));
        }
        models = kinds.entrySet().stream()
                .map(kind -> score(kind.getKey(), kind.getValue()))
                .filter(each -> Double.isFinite(each.rmse))
                .sorted(Comparator.comparingDouble(each -> each.rmse))
                .collect(Collectors.toList());
        meanRmse = score("mean", some -> {
                    double mean = some.stream()
                            .flatMapToDouble(each -> DoubleStream.of(each.runs))
                            .average()
                            .orElseThrow();
                    return any -> mean;
                })
                .rmse;
        best = kinds.get(models.get(0).name).apply(known);
        hullScaling = Scaling.of(known, false);
        hull = Interpolation.of(hullScaling.scale(known));
    }

    /** Errors are in the output's unit. Where all numbers are above 0, each model is also tried on their logarithms. */
    public static ModelSelection byDifference(List<Measurement> measurements) {
        return new ModelSelection(measurements, false);
    }

    /** Errors are the logarithms of ratios, so a small output counts as much as a large one. All numbers must be above 0. */
    public static ModelSelection byRatio(List<Measurement> measurements) {
        return new ModelSelection(measurements, true);
    }

    /** By the best model, fitted to all measurements. Empty outside their convex hull. */
    public Optional<Estimate> predict(double[] inputs) {
        double margin = models.get(0).margin;
        return Optional.of(inputs)
                .filter(any -> hull.encloses(hullScaling.scale(inputs)))
                .map(best::predict)
                .map(value -> relative
                        ? new Estimate(value, value / Math.exp(margin), value * Math.exp(margin))
                        : new Estimate(value, value - margin, value + margin));
    }

    private void addKinds(String prefix, Scaling scaling) {
        Map<String, Function<List<Measurement>, PerformanceModel>> scaled =
                new LinkedHashMap<>(Map.of("interpolation", Interpolation::fit));
        IntStream.rangeClosed(1, 3)
                .forEach(degree -> scaled.put("lasso" + degree, some -> PolynomialLasso.fit(some, degree, 1)));
        scaled.put("elastic-net3", some -> PolynomialLasso.fit(some, 3, 0.5));
        if (known.get(0).inputs.length > 1
                && known.size()
                        >= LEAST_POINTS_ON_A_CURVE
                                * PolynomialLasso.byOtherInputs(known).size()) {
            scaled.put("multi-lasso2", some -> PolynomialLasso.fitEachConfiguration(some, 2));
        }
        if (known.size() <= GaussianProcess.MAX_POINTS) {
            scaled.put("gaussian-process", GaussianProcess::fit);
        }
        scaled.forEach((name, kind) -> kinds.put(prefix + name, some -> scaling.fit(kind, some)));
    }

    private ModelScore score(String name, Function<List<Measurement>, PerformanceModel> kind) {
        double[] errors = IntStream.range(0, FOLDS)
                .boxed()
                .flatMapToDouble(fold -> {
                    Map<Boolean, List<Measurement>> tested = IntStream.range(0, known.size())
                            .boxed()
                            .collect(Collectors.partitioningBy(
                                    i -> i % FOLDS == fold, Collectors.mapping(known::get, Collectors.toList())));
                    PerformanceModel model = kind.apply(tested.get(false));
                    return tested.get(true).stream().flatMapToDouble(each -> {
                        double guess = model.predict(each.inputs);
                        return DoubleStream.of(each.runs)
                                .map(run -> Math.abs(relative ? Math.log(run / guess) : run - guess));
                    });
                })
                .toArray();
        return new ModelScore(
                name,
                Math.sqrt(StatUtils.sumSq(errors) / errors.length),
                StatUtils.percentile(errors, 100 * CONFIDENCE));
    }
}
