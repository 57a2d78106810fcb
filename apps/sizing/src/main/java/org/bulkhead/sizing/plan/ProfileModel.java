package org.bulkhead.sizing.plan;

import com.google.common.primitives.Doubles;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.stat.StatUtils;
import org.bulkhead.sizing.api.Allocation;
import org.bulkhead.sizing.api.Estimate;
import org.bulkhead.sizing.api.FunctionProfile;
import org.bulkhead.sizing.api.WorkingPoint;
import org.bulkhead.sizing.api.Workload;
import org.bulkhead.sizing.model.GaussianProcess;
import org.bulkhead.sizing.model.Measurement;
import org.bulkhead.sizing.model.ModelSelection;
import org.bulkhead.sizing.model.PerformanceModel;
import org.bulkhead.sizing.model.Scaling;

/** Predicts one function's latency from its profile. */
final class ProfileModel {
    /** With more of its quota in use, a function's queue no longer stays short. */
    private static final double SATURATION = 0.85;
    /** A measured workload is never quite the nominal one, since answers have headers. */
    private static final double TOLERANCE = 1.05;

    final ModelSelection latency;
    /** For rate, size, flows and CPU. */
    final double[] lowest;

    final double[] highest;
    /** The CPU percent that one request a second takes. */
    private final PerformanceModel cost;

    ProfileModel(FunctionProfile profile) {
        latency = ModelSelection.byRatio(
                Measurement.group(profile.samples, WorkingPoint::inputs, sample -> sample.p95Millis));
        List<Measurement> costs = Measurement.group(
                profile.samples, WorkingPoint::inputs, sample -> sample.usedPercent / sample.achievedRate);
        cost = Scaling.of(costs, true).fit(GaussianProcess::fit, costs);
        List<double[]> axes = List.of(MatrixUtils.createRealMatrix(
                        costs.stream().map(each -> each.inputs).toArray(double[][]::new))
                .transpose()
                .getData());
        lowest = axes.stream().mapToDouble(StatUtils::min).toArray();
        highest = axes.stream().mapToDouble(StatUtils::max).toArray();
    }

    /** Empty outside what was measured. */
    Optional<Estimate> predict(double[] inputs) {
        return latency.predict(inputs);
    }

    boolean isSaturated(double[] inputs) {
        return inputs[0] * cost.predict(inputs) > SATURATION * inputs[inputs.length - 1];
    }

    /** What each instance meets. A workload below all that was measured counts as the lightest, which errs on the safe side. */
    double[] inputsFor(Workload workload, Allocation allocation) {
        double[] inputs = {
            (double) workload.rate / allocation.instances,
            workload.size,
            (double) workload.flows / allocation.instances,
            allocation.cpuPercent
        };
        for (int axis = 0; axis < inputs.length - 1; axis++) {
            inputs[axis] = inputs[axis] > TOLERANCE * highest[axis]
                    ? inputs[axis]
                    : Doubles.constrainToRange(inputs[axis], lowest[axis], highest[axis]);
        }
        return inputs;
    }

    String range() {
        List<String> names = List.of("rate", "size", "flows", "cpuPercent");
        return IntStream.range(0, names.size())
                .mapToObj(axis -> names.get(axis) + " " + (long) lowest[axis] + " to " + (long) highest[axis])
                .collect(Collectors.joining(", "));
    }
}
