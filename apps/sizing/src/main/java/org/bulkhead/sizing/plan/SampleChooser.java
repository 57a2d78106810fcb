package org.bulkhead.sizing.plan;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import java.util.Arrays;
import java.util.List;
import org.bulkhead.sizing.api.ProfileSample;
import org.bulkhead.sizing.api.ProfilingRequest;
import org.bulkhead.sizing.api.WorkingPoint;
import org.bulkhead.sizing.model.GaussianProcess;
import org.bulkhead.sizing.model.Measurement;
import org.bulkhead.sizing.model.Scaling;

/** Chooses a run's next sample: the grid's corners, then wherever the model is least sure, and then each of those again. */
final class SampleChooser {
    private SampleChooser() {}

    /** Repeats come last, so that they are apart in time and show the machine's noise. */
    static WorkingPoint next(ProfilingRequest request, List<ProfileSample> taken) {
        if (taken.size() >= request.configurations) {
            return taken.get(taken.size() % request.configurations).copyTo(new WorkingPoint());
        }
        if (taken.size() < request.corners().size()) {
            return request.corners().get(taken.size());
        }
        List<WorkingPoint> grid = request.grid();
        Scaling scaling = new Scaling(Lists.transform(grid, WorkingPoint::inputs), true);
        GaussianProcess model = GaussianProcess.fit(
                scaling.scale(Measurement.group(taken, WorkingPoint::inputs, sample -> sample.p95Millis)));
        grid.removeIf(point -> taken.stream().anyMatch(sample -> Arrays.equals(sample.inputs(), point.inputs())));
        double[] variances = grid.stream()
                .mapToDouble(point -> model.variance(scaling.scale(point.inputs())))
                .toArray();
        return grid.get(Doubles.indexOf(variances, Doubles.max(variances)));
    }
}
