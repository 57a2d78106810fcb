package org.bulkhead.analyser.sizing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.tribuo.Example;
import org.tribuo.Feature;
import org.tribuo.Model;
import org.tribuo.MutableDataset;
import org.tribuo.impl.ArrayExample;
import org.tribuo.provenance.SimpleDataSourceProvenance;
import org.tribuo.regression.RegressionFactory;
import org.tribuo.regression.Regressor;
import org.tribuo.regression.slm.ElasticNetCDTrainer;

/** Lasso and elastic net, on all products of the inputs up to a degree. */
final class PolynomialLasso {
    /** The output is standardised, so this is a share of its spread. */
    private static final double PENALTY = 3e-4;

    private static final RegressionFactory OUTPUTS = new RegressionFactory();
    /** Tribuo reports each fit. The JDK would forget the level of a logger that nobody holds. */
    private static final Logger TRIBUO = Logger.getLogger("org.tribuo");

    static {
        TRIBUO.setLevel(Level.SEVERE);
    }

    private PolynomialLasso() {}

    /** With an L1 share of 1 it is Lasso. */
    static PerformanceModel fit(List<Measurement> known, int degree, double l1Share) {
        SummaryStatistics outputs = new SummaryStatistics();
        known.forEach(each -> outputs.addValue(each.mean()));
        double spread = outputs.getStandardDeviation();
        if (spread == 0) {
            return any -> outputs.getMean();
        }
        MutableDataset<Regressor> examples =
                new MutableDataset<>(new SimpleDataSourceProvenance("profile", OUTPUTS), OUTPUTS);
        known.forEach(each -> examples.add(example(each.inputs, degree, (each.mean() - outputs.getMean()) / spread)));
        Model<Regressor> model = new ElasticNetCDTrainer(PENALTY, l1Share, 1e-4, 500, false, 1).train(examples);
        return inputs -> outputs.getMean()
                + spread * model.predict(example(inputs, degree, 0)).getOutput().getValues()[0];
    }

    /** One curve over the first input for each configuration of the others, and interpolation between the curves. */
    static PerformanceModel fitEachConfiguration(List<Measurement> known, int degree) {
        Map<double[], List<Measurement>> curves = byOtherInputs(known);
        List<PerformanceModel> fitted = curves.values().stream()
                .map(curve -> fit(curve, Math.max(1, Math.min(degree, curve.size() - 1)), 1))
                .collect(Collectors.toList());
        Interpolation between = new Interpolation(List.copyOf(curves.keySet()));
        return inputs -> between.at(
                Arrays.copyOfRange(inputs, 1, inputs.length),
                index -> fitted.get(index).predict(new double[] {inputs[0]}));
    }

    static Map<double[], List<Measurement>> byOtherInputs(List<Measurement> known) {
        Map<double[], List<Measurement>> curves = new TreeMap<>(Arrays::compare);
        known.forEach(each -> curves.computeIfAbsent(
                        Arrays.copyOfRange(each.inputs, 1, each.inputs.length), any -> new ArrayList<>())
                .add(new Measurement(new double[] {each.inputs[0]}, each.runs)));
        return curves;
    }

    private static Example<Regressor> example(double[] inputs, int degree, double output) {
        Example<Regressor> example = new ArrayExample<>(new Regressor("output", output));
        addProducts(example, inputs, degree, 0, "x", 1);
        return example;
    }

    private static void addProducts(
            Example<Regressor> example, double[] inputs, int degree, int first, String name, double product) {
        for (int i = first; i < inputs.length && degree > 0; i++) {
            // Around 0 the powers are least alike, so the fit converges soonest.
            double next = product * (2 * inputs[i] - 1);
            example.add(new Feature(name + i, next));
            addProducts(example, inputs, degree - 1, i, name + i, next);
        }
    }
}
