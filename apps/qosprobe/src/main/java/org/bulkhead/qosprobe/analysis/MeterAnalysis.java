package org.bulkhead.qosprobe.analysis;

import java.util.Locale;
import org.bulkhead.qosprobe.plan.Request;

/** Judges a UDP flow that went through a meter in stage 2, and past it before and after. */
public final class MeterAnalysis {
    private final int kbps;

    public MeterAnalysis(Request request) {
        kbps = request.meterKbps;
    }

    public Trial measure(Recording recording, Stages stages) {
        FlowRecord flow = recording.flows.get(0);
        Saturation.requireOverload("Without the meter the path carried", stages.steady(1, flow::kbps), kbps);
        Saturation.requireOverload("The source sent", stages.steady(2, flow::sentKbps), kbps);
        double passed = stages.steady(2, flow::kbps);
        return new Trial()
                .with(Metric.FLOW1_KBPS, passed)
                .with(Metric.METER_ERROR, 100 * (passed / kbps - 1))
                .with(
                        Metric.TO_SHARE,
                        stages.secondsUntil(
                                1,
                                start -> Math.abs(flow.kbps(start, start + Stages.WINDOW) / kbps - 1)
                                        <= Promise.TOLERANCE))
                .with(Quantity.THROUGHPUT, "flow 1", stages.series(flow::kbps))
                .with(Quantity.THROUGHPUT, "sent", stages.series(flow::sentKbps));
    }

    public Verdict judge(Trials trials) {
        Estimate passed = trials.estimate(Metric.FLOW1_KBPS);
        String got = String.format(Locale.ROOT, "A meter of %,d kbit/s let %,.0f through", kbps, passed.mean);
        switch (passed.against((1 - Promise.TOLERANCE) * kbps, (1 + Promise.TOLERANCE) * kbps)) {
            case WITHIN:
                return Finding.AS_PROMISED.because("%s.", got);
            case OUTSIDE:
                return Finding.INACCURATE.because("%s, which is more than 10%% off.", got);
            default:
                return Finding.SCATTERED.because("%s on average, but the trials disagree.", got);
        }
    }
}
