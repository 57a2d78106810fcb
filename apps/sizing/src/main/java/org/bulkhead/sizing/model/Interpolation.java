package org.bulkhead.sizing.model;

import com.google.common.collect.Ordering;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.apache.commons.math3.optim.linear.LinearConstraint;
import org.apache.commons.math3.optim.linear.LinearConstraintSet;
import org.apache.commons.math3.optim.linear.LinearObjectiveFunction;
import org.apache.commons.math3.optim.linear.NoFeasibleSolutionException;
import org.apache.commons.math3.optim.linear.NonNegativeConstraint;
import org.apache.commons.math3.optim.linear.PivotSelectionRule;
import org.apache.commons.math3.optim.linear.Relationship;
import org.apache.commons.math3.optim.linear.SimplexSolver;
import org.apache.commons.math3.util.MathArrays;

/** Linear interpolation within the Delaunay simplex around a point, in any number of dimensions. */
@RequiredArgsConstructor
final class Interpolation {
    /** The simplex is nearly always among the nearest few. */
    private static final int NEAREST_PER_DIMENSION = 12;

    private final List<double[]> points;

    static Interpolation of(List<Measurement> known) {
        return new Interpolation(known.stream().map(each -> each.inputs).collect(Collectors.toList()));
    }

    static PerformanceModel fit(List<Measurement> known) {
        Interpolation between = of(known);
        return inputs -> between.at(inputs, index -> known.get(index).mean());
    }

    /** Outside the points' hull, the value of the nearest. */
    double at(double[] target, IntToDoubleFunction values) {
        List<Integer> nearest = nearest(target, NEAREST_PER_DIMENSION * target.length * target.length + 2);
        return weights(target, nearest)
                .map(weights -> IntStream.range(0, weights.length)
                        .filter(i -> weights[i] > 0)
                        .mapToDouble(i -> weights[i] * values.applyAsDouble(nearest.get(i)))
                        .sum())
                .orElseGet(() -> values.applyAsDouble(nearest.get(0)));
    }

    boolean encloses(double[] target) {
        return weights(target, nearest(target, points.size())).isPresent();
    }

    private List<Integer> nearest(double[] target, int count) {
        double[] distances = points.stream()
                .mapToDouble(point -> MathArrays.distance(point, target))
                .toArray();
        return Ordering.from(Comparator.<Integer>comparingDouble(index -> distances[index]))
                .leastOf(IntStream.range(0, distances.length).iterator(), count);
    }

    /** Of all weights that mix the points into the target, Delaunay's have the least sum of squared distances. */
    private Optional<double[]> weights(double[] target, List<Integer> among) {
        List<LinearConstraint> constraints = new ArrayList<>(List.of(
                new LinearConstraint(among.stream().mapToDouble(any -> 1).toArray(), Relationship.EQ, 1)));
        IntStream.range(0, target.length)
                .forEach(axis -> constraints.add(new LinearConstraint(
                        among.stream()
                                .mapToDouble(index -> points.get(index)[axis])
                                .toArray(),
                        Relationship.EQ,
                        target[axis])));
        double[] costs = among.stream()
                .mapToDouble(index -> Math.pow(MathArrays.distance(points.get(index), target), 2))
                .toArray();
        try {
            return Optional.of(new SimplexSolver(1e-9)
                    .optimize(
                            new LinearObjectiveFunction(costs, 0),
                            new LinearConstraintSet(constraints),
                            new NonNegativeConstraint(true),
                            PivotSelectionRule.BLAND)
                    .getPoint());
        } catch (NoFeasibleSolutionException e) {
            return Optional.empty();
        }
    }
}
