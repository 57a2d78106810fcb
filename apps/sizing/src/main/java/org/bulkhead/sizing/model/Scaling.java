package org.bulkhead.sizing.model;

import com.google.common.collect.Lists;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Brings each input between 0 and 1 for a model. On logarithms, a product of the inputs becomes a plane. */
public final class Scaling {
    private final boolean logarithmic;
    private final double[] lowest;
    private final double[] spans;

    /** Logarithms need every number to be above 0. */
    public Scaling(List<double[]> points, boolean logarithmic) {
        this.logarithmic = logarithmic;
        List<DoubleSummaryStatistics> axes = IntStream.range(0, points.get(0).length)
                .mapToObj(axis ->
                        points.stream().mapToDouble(point -> to(point[axis])).summaryStatistics())
                .collect(Collectors.toList());
        lowest = axes.stream().mapToDouble(DoubleSummaryStatistics::getMin).toArray();
        spans = axes.stream()
                .mapToDouble(axis -> axis.getMax() > axis.getMin() ? axis.getMax() - axis.getMin() : 1)
                .toArray();
    }

    public static Scaling of(List<Measurement> known, boolean logarithmic) {
        return new Scaling(Lists.transform(known, each -> each.inputs), logarithmic);
    }

    public double[] scale(double[] inputs) {
        return IntStream.range(0, inputs.length)
                .mapToDouble(axis -> (to(inputs[axis]) - lowest[axis]) / spans[axis])
                .toArray();
    }

    public List<Measurement> scale(List<Measurement> known) {
        return known.stream()
                .map(each -> new Measurement(
                        scale(each.inputs),
                        DoubleStream.of(each.runs).map(this::to).toArray()))
                .collect(Collectors.toList());
    }

    /** The result takes and gives unscaled numbers. */
    public PerformanceModel fit(Function<List<Measurement>, ? extends PerformanceModel> kind, List<Measurement> known) {
        PerformanceModel scaled = kind.apply(scale(known));
        return inputs -> {
            double output = scaled.predict(scale(inputs));
            return logarithmic ? Math.exp(output) : output;
        };
    }

    private double to(double value) {
        return logarithmic ? Math.log(value) : value;
    }
}
