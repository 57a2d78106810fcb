package org.bulkhead.analyser.sizing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.apache.commons.math3.stat.StatUtils;

/** Scores each model by five-fold cross-validation, and takes the best. A configuration's runs stay in one fold, or a model could just look them up. */
final class ModelSelection {
    private static final int FOLDS = 5;
    private static final double CONFIDENCE = 0.9;
    private static final int LEAST_POINTS_ON_A_CURVE = 3;

    /** Best first. */
    final List<ModelScore> models;
    /** Of guessing the mean. */
    final double meanRmse;

    private final List<Measurement> known;
    private final Map<String, Function<List<Measurement>, PerformanceModel>> kinds = new LinkedHashMap<>();

    @RequiredArgsConstructor
    static final class ModelScore {
        final String name;
        final double rmse;
        /** Nine in ten runs that it had not seen were within this of its prediction. */
        final double margin;
    }

    ModelSelection(List<Measurement> measurements) {
        known = new ArrayList<>(measurements);
        Collections.shuffle(known, new Random(1));
        kinds.put("interpolation", Interpolation::fit);
        IntStream.rangeClosed(1, 3)
                .forEach(degree -> kinds.put("lasso" + degree, some -> PolynomialLasso.fit(some, degree, 1)));
        kinds.put("elastic-net3", some -> PolynomialLasso.fit(some, 3, 0.5));
        if (known.get(0).inputs.length > 1
                && known.size()
                        >= LEAST_POINTS_ON_A_CURVE
                                * PolynomialLasso.byOtherInputs(known).size()) {
            kinds.put("multi-lasso2", some -> PolynomialLasso.fitEachConfiguration(some, 2));
        }
        if (known.size() <= GaussianProcess.MAX_POINTS) {
            kinds.put("gaussian-process", GaussianProcess::fit);
        }
        models = kinds.entrySet().stream()
                .map(kind -> score(kind.getKey(), kind.getValue()))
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
    }

    /** By the best model, fitted to all measurements. Empty outside their convex hull. */
    OptionalDouble predict(double[] inputs) {
        return Interpolation.of(known).encloses(inputs)
                ? OptionalDouble.of(kinds.get(models.get(0).name).apply(known).predict(inputs))
                : OptionalDouble.empty();
    }

    private ModelScore score(String name, Function<List<Measurement>, PerformanceModel> kind) {
        double[] errors = IntStream.range(0, FOLDS)
                .parallel()
                .boxed()
                .flatMapToDouble(fold -> {
                    Map<Boolean, List<Measurement>> tested = IntStream.range(0, known.size())
                            .boxed()
                            .collect(Collectors.partitioningBy(
                                    i -> i % FOLDS == fold, Collectors.mapping(known::get, Collectors.toList())));
                    PerformanceModel model = kind.apply(tested.get(false));
                    return tested.get(true).stream().flatMapToDouble(each -> {
                        double guess = model.predict(each.inputs);
                        return DoubleStream.of(each.runs).map(run -> Math.abs(run - guess));
                    });
                })
                .toArray();
        return new ModelScore(
                name,
                Math.sqrt(StatUtils.sumSq(errors) / errors.length),
                StatUtils.percentile(errors, 100 * CONFIDENCE));
    }
}
