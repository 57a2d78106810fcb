package org.bulkhead.sizing.model;

import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/** A Gaussian process with a radial kernel, on scaled inputs. */
public final class GaussianProcess implements PerformanceModel {
    /** The work grows with the cube of this. */
    public static final int MAX_POINTS = 600;

    private static final double[] LENGTHS = {0.15, 0.4, 1, 2};
    private static final double[] NOISES = {1e-4, 1e-2, 1e-1};
    private static final double LOCAL_LENGTH = 0.4;
    private static final double LOCAL_NOISE = 0.3;

    private final List<Measurement> known;
    private final double length;
    /** The weight of a linear kernel. */
    private final double trend;

    private final double mean;
    private final double spread;
    private final DecompositionSolver solver;
    private final RealVector weights;
    private final double logLikelihood;

    private GaussianProcess(List<Measurement> known, double length, double noise, double trend) {
        this.known = known;
        this.length = length;
        this.trend = trend;
        double[] outputs = known.stream().mapToDouble(Measurement::mean).toArray();
        mean = StatUtils.mean(outputs);
        spread = Math.max(Math.sqrt(StatUtils.variance(outputs)), Double.MIN_NORMAL);
        RealMatrix covariance = new Array2DRowRealMatrix(
                known.stream().map(each -> toKnown(each.inputs)).toArray(double[][]::new), false);
        IntStream.range(0, outputs.length).forEach(i -> covariance.addToEntry(i, i, noise));
        CholeskyDecomposition factors = new CholeskyDecomposition(covariance);
        RealVector standard = new ArrayRealVector(outputs).mapSubtract(mean).mapDivide(spread);
        solver = factors.getSolver();
        weights = solver.solve(standard);
        logLikelihood = -standard.dotProduct(weights) / 2
                - IntStream.range(0, outputs.length)
                        .mapToDouble(i -> Math.log(factors.getLT().getEntry(i, i)))
                        .sum();
    }

    /** With a linear kernel too, and the likeliest of a few length scales and noise levels. */
    public static GaussianProcess fit(List<Measurement> known) {
        return DoubleStream.of(LENGTHS)
                .boxed()
                .flatMap(length ->
                        DoubleStream.of(NOISES).mapToObj(noise -> new GaussianProcess(known, length, noise, 1)))
                .max(Comparator.comparingDouble(each -> each.logLikelihood))
                .orElseThrow();
    }

    /** For a few noisy points. Away from them it gives their mean, and follows no trend. */
    public static GaussianProcess fitLocally(List<Measurement> known) {
        return new GaussianProcess(known, LOCAL_LENGTH, LOCAL_NOISE, 0);
    }

    @Override
    public double predict(double[] inputs) {
        return mean + spread * weights.dotProduct(new ArrayRealVector(toKnown(inputs), false));
    }

    /** How unsure it is there, as a share of the outputs' variance. */
    public double variance(double[] inputs) {
        RealVector near = new ArrayRealVector(toKnown(inputs), false);
        return kernel(inputs, inputs) - near.dotProduct(solver.solve(near));
    }

    private double[] toKnown(double[] inputs) {
        return known.stream().mapToDouble(each -> kernel(inputs, each.inputs)).toArray();
    }

    private double kernel(double[] one, double[] other) {
        return 1
                + trend * MathArrays.linearCombination(one, other)
                + Math.exp(-Math.pow(MathArrays.distance(one, other) / length, 2) / 2);
    }
}
