package org.bulkhead.qosprobe.experiment;

import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.qosprobe.analysis.TrialStages;
import org.bulkhead.qosprobe.api.SeriesAxis;
import org.bulkhead.qosprobe.plan.RunPlan;

/** An experiment whose trials have three stages of equal length. */
@RequiredArgsConstructor
abstract class StagedProcedure implements ExperimentProcedure {
    final RunPlan request;

    @Override
    public final SeriesAxis axis() {
        int stage = request.stageSeconds;
        return new SeriesAxis("seconds", TrialStages.stepMillis(stage) / 1000.0, List.of(stage, 2 * stage));
    }

    /** One more than the stages, so that iperf3's shutdown falls outside of them. */
    @Override
    public final int seconds() {
        return RunPlan.STAGES * request.stageSeconds + 1;
    }
}
