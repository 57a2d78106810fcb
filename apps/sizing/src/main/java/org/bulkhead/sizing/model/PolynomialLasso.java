package org.bulkhead.sizing.model;

import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.tribuo.Example;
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
        List<List<Integer>> terms = termsFor(known, degree);
        if (spread == 0 || terms.isEmpty()) {
            return any -> outputs.getMean();
        }
        MutableDataset<Regressor> examples =
                new MutableDataset<>(new SimpleDataSourceProvenance("profile", OUTPUTS), OUTPUTS);
        known.forEach(each -> examples.add(example(each.inputs, terms, (each.mean() - outputs.getMean()) / spread)));
        Model<Regressor> model = new ElasticNetCDTrainer(PENALTY, l1Share, 1e-4, 500, false, 1).train(examples);
        return inputs -> outputs.getMean()
                + spread * model.predict(example(inputs, terms, 0)).getOutput().getValues()[0];
    }

    /** One curve over the first input for each configuration of the others, and interpolation between the curves. */
    static PerformanceModel fitEachConfiguration(List<Measurement> known, int degree) {
        Map<double[], List<Measurement>> curves = byOtherInputs(known);
        List<PerformanceModel> fitted =
                curves.values().stream().map(curve -> fit(curve, degree, 1)).collect(Collectors.toList());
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

    /** Each term is the power of each input. Two values of an input cannot show a square, and the fit would be free to bend between them. */
    private static List<List<Integer>> termsFor(List<Measurement> known, int degree) {
        List<List<Integer>> powers = IntStream.range(0, known.get(0).inputs.length)
                .mapToObj(axis -> known.stream()
                        .mapToDouble(each -> each.inputs[axis])
                        .distinct()
                        .limit(degree + 1L)
                        .count())
                .map(values -> IntStream.range(0, values.intValue()).boxed().collect(Collectors.toList()))
                .collect(Collectors.toList());
        return Lists.cartesianProduct(powers).stream()
                .filter(term -> Range.closed(1, degree)
                        .contains(term.stream().mapToInt(power -> power).sum()))
                .collect(Collectors.toList());
    }

    private static Example<Regressor> example(double[] inputs, List<List<Integer>> terms, double output) {
        // Around 0 the powers are least alike, so the fit converges soonest.
        double[] products = terms.stream()
                .mapToDouble(term -> IntStream.range(0, inputs.length)
                        .mapToDouble(axis -> Math.pow(2 * inputs[axis] - 1, term.get(axis)))
                        .reduce(1, (a, b) -> a * b))
                .toArray();
        return new ArrayExample<>(
                new Regressor("output", output),
                IntStream.range(0, products.length).mapToObj(Integer::toString).toArray(String[]::new),
                products);
    }
}
