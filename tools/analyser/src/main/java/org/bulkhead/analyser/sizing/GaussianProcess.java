package org.bulkhead.analyser.sizing;

import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/** The mean of a Gaussian process with a linear and a radial kernel. It takes the likeliest of a few length scales and noise levels. */
final class GaussianProcess implements PerformanceModel {
    /** The work grows with the cube of this. */
    static final int MAX_POINTS = 600;

    private static final double[] LENGTHS = {0.15, 0.4, 1};
    private static final double[] NOISES = {1e-4, 1e-2, 1e-1};

    private final List<Measurement> known;
    private final double length;
    private final double mean;
    private final double spread;
    private final RealVector weights;
    private final double logLikelihood;

    private GaussianProcess(List<Measurement> known, double length, double noise) {
        this.known = known;
        this.length = length;
        double[] outputs = known.stream().mapToDouble(Measurement::mean).toArray();
        mean = StatUtils.mean(outputs);
        spread = Math.max(Math.sqrt(StatUtils.variance(outputs)), Double.MIN_NORMAL);
        RealMatrix covariance = new Array2DRowRealMatrix(
                known.stream().map(each -> kernel(each.inputs)).toArray(double[][]::new), false);
        IntStream.range(0, outputs.length).forEach(i -> covariance.addToEntry(i, i, noise));
        CholeskyDecomposition factors = new CholeskyDecomposition(covariance);
        RealVector standard = new ArrayRealVector(outputs).mapSubtract(mean).mapDivide(spread);
        weights = factors.getSolver().solve(standard);
        logLikelihood = -standard.dotProduct(weights) / 2
                - IntStream.range(0, outputs.length)
                        .mapToDouble(i -> Math.log(factors.getLT().getEntry(i, i)))
                        .sum();
    }

    static PerformanceModel fit(List<Measurement> known) {
        return DoubleStream.of(LENGTHS)
                .boxed()
                .flatMap(length -> DoubleStream.of(NOISES).mapToObj(noise -> new GaussianProcess(known, length, noise)))
                .max(Comparator.comparingDouble(each -> each.logLikelihood))
                .orElseThrow();
    }

    @Override
    public double predict(double[] inputs) {
        return mean + spread * weights.dotProduct(new ArrayRealVector(kernel(inputs), false));
    }

    private double[] kernel(double[] inputs) {
        return known.stream()
                .mapToDouble(each -> 1
                        + IntStream.range(0, inputs.length)
                                .mapToDouble(i -> inputs[i] * each.inputs[i])
                                .sum()
                        + Math.exp(-Math.pow(MathArrays.distance(inputs, each.inputs) / length, 2) / 2))
                .toArray();
    }
}
