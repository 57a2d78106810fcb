package org.bulkhead.qosprobe.analysis;

import java.util.Locale;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeVerdict;
import org.bulkhead.qosprobe.plan.RunPlan;

/** Evaluates a UDP flow that went through a meter in stage 2, and past it before and after. */
public final class MeterAnalysis {
    private final int kbps;

    public MeterAnalysis(RunPlan request) {
        kbps = request.meterKbps;
    }

    public TrialMeasurement measure(TrialRecording recording, TrialStages stages) {
        FlowMeasurement flow = recording.flows.get(0);
        SaturationCheck.requireOverload("Without the meter the path carried", stages.steady(1, flow::kbps), kbps);
        SaturationCheck.requireOverload("The source sent", stages.steady(2, flow::sentKbps), kbps);
        double passed = stages.steady(2, flow::kbps);
        return new TrialMeasurement()
                .with(ProbeMetric.FLOW1_KBPS, passed)
                .with(ProbeMetric.METER_ERROR, 100 * (passed / kbps - 1))
                .with(
                        ProbeMetric.TO_SHARE,
                        stages.secondsUntil(
                                1,
                                start -> Math.abs(flow.kbps(start, start + TrialStages.WINDOW_MILLIS) / kbps - 1)
                                        <= ExpectedShares.TOLERANCE))
                .with(SeriesType.THROUGHPUT, "flow 1", stages.series(flow::kbps))
                .with(SeriesType.THROUGHPUT, "sent", stages.series(flow::sentKbps));
    }

    public ProbeVerdict evaluate(TrialStatistics trials) {
        MeanEstimate passed = trials.estimate(ProbeMetric.FLOW1_KBPS);
        String got = String.format(Locale.ROOT, "A meter of %,d kbit/s let %,.0f through", kbps, passed.mean);
        switch (passed.comparedTo((1 - ExpectedShares.TOLERANCE) * kbps, (1 + ExpectedShares.TOLERANCE) * kbps)) {
            case WITHIN:
                return ProbeFinding.AS_PROMISED.because("%s.", got);
            case OUTSIDE:
                return ProbeFinding.INACCURATE.because("%s, which is more than 10%% off.", got);
            default:
                return ProbeFinding.SCATTERED.because("%s on average, but the trials disagree.", got);
        }
    }
}
