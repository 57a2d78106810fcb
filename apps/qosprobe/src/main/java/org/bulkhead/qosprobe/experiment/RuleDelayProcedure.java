package org.bulkhead.qosprobe.experiment;

import java.util.Arrays;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.apache.commons.math3.stat.StatUtils;
import org.bulkhead.qosprobe.analysis.MetricThreshold;
import org.bulkhead.qosprobe.analysis.ProbeMetric;
import org.bulkhead.qosprobe.analysis.SeriesType;
import org.bulkhead.qosprobe.analysis.TrialAbortedException;
import org.bulkhead.qosprobe.analysis.TrialMeasurement;
import org.bulkhead.qosprobe.analysis.TrialRecording;
import org.bulkhead.qosprobe.analysis.TrialStatistics;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeVerdict;
import org.bulkhead.qosprobe.api.SeriesAxis;
import org.bulkhead.qosprobe.plan.ProbeRules;
import org.bulkhead.qosprobe.plan.ProbeTask;
import org.bulkhead.qosprobe.plan.QosAction;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.onosproject.net.flow.FlowRule;

/** Adds rules one by one, and sees how long after its barrier reply each one forwards. */
@RequiredArgsConstructor
final class RuleDelayProcedure implements ExperimentProcedure {
    private static final int RULES = 10;
    private static final int SLOT_MILLIS = 300;

    private final RunPlan request;

    @Override
    public TrialMeasurement trial(Testbed testbed) {
        ProbeTask task = testbed.newTask(2 * seconds(), SLOT_MILLIS);
        for (int i = 0; i < RULES; i++) {
            ForwardingCheck.add(task, i, i * SLOT_MILLIS, 1);
        }
        ForwardingCheck.addControl(task, RULES);
        ProbeRules rules = testbed.rules(task);
        testbed.install(rules.echoes());
        testbed.install(List.of(rules.stream(RULES, QosAction.NONE)));

        double start = testbed.start(task);
        double[] confirmed = new double[RULES];
        double[] toBarrier = new double[RULES];
        for (int i = 0; i < RULES; i++) {
            List<FlowRule> rule = List.of(rules.stream(i, QosAction.NONE));
            testbed.sleepUntil(start + i * SLOT_MILLIS + ForwardingCheck.LEAD_MILLIS);
            double asked = testbed.now() - start;
            confirmed[i] = testbed.install(rule) - start;
            toBarrier[i] = confirmed[i] - asked;
            if (confirmed[i] > i * SLOT_MILLIS + 1000) {
                throw new TrialAbortedException(
                        ProbeFinding.DISTURBED, "A rule was confirmed too late for its datagrams to time it.");
            }
        }
        TrialRecording recording = testbed.collect();
        ForwardingCheck.requirePath(recording.streams.get(RULES));
        double[] delays = new double[RULES];
        Arrays.setAll(delays, i -> ForwardingCheck.forwardingStart(recording.streams.get(i)) - confirmed[i]);
        return new TrialMeasurement()
                .with(ProbeMetric.AFTER_BARRIER, StatUtils.mean(delays))
                .with(ProbeMetric.WORST_AFTER_BARRIER, StatUtils.max(delays))
                .with(ProbeMetric.TO_BARRIER, StatUtils.mean(toBarrier))
                .with(ProbeMetric.CLOCK_ERROR, recording.clockErrorMillis)
                .with(SeriesType.DELAY, "barrier to forwarding", delays)
                .with(SeriesType.DELAY, "request to barrier", toBarrier);
    }

    @Override
    public ProbeVerdict evaluate(TrialStatistics trials) {
        double clockError = trials.estimate(ProbeMetric.CLOCK_ERROR).max();
        double delay = trials.estimate(ProbeMetric.AFTER_BARRIER).mean;
        if (Math.abs(delay - request.maxMillis) < clockError) {
            return ProbeFinding.DISTURBED.because(
                    "A delay of %.1f ms is too near the target for a clock that can be %.1f ms off.",
                    delay, clockError);
        }
        return MetricThreshold.atMost(request.maxMillis, ProbeMetric.AFTER_BARRIER, ProbeFinding.TOO_SLOW)
                .evaluate(trials, "A rule forwards %s ms after its barrier reply");
    }

    @Override
    public SeriesAxis axis() {
        return SeriesAxis.of("rule", 1);
    }

    @Override
    public int seconds() {
        return RULES * SLOT_MILLIS / 1000;
    }
}
