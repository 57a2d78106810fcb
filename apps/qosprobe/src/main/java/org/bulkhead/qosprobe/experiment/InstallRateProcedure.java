package org.bulkhead.qosprobe.experiment;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.qosprobe.analysis.EchoMeasurement;
import org.bulkhead.qosprobe.analysis.MetricThreshold;
import org.bulkhead.qosprobe.analysis.ProbeMetric;
import org.bulkhead.qosprobe.analysis.TrialAbortedException;
import org.bulkhead.qosprobe.analysis.TrialMeasurement;
import org.bulkhead.qosprobe.analysis.TrialStatistics;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeVerdict;
import org.bulkhead.qosprobe.api.SeriesAxis;
import org.bulkhead.qosprobe.plan.ProbeRules;
import org.bulkhead.qosprobe.plan.ProbeTask;
import org.bulkhead.qosprobe.plan.QosAction;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.onosproject.net.flow.FlowRule;

/** Sends one batch of rules, and times it until rules from all over the batch forward. */
@RequiredArgsConstructor
final class InstallRateProcedure implements ExperimentProcedure {
    /** ONOS sends a batch in any order, so one more rule follows it. */
    private static final int SAMPLES = 4;

    private static final int PACE_MILLIS = 5;

    private final RunPlan request;

    @Override
    public TrialMeasurement trial(Testbed testbed) {
        int last = request.rules - 1;
        ProbeTask task = testbed.newTask(20, 1000);
        ForwardingCheck.addControl(task, request.rules);
        for (int i = 0; i < SAMPLES; i++) {
            ForwardingCheck.add(task, i * last / (SAMPLES - 1), 0, PACE_MILLIS);
        }
        ProbeRules rules = testbed.rules(task);
        List<FlowRule> batch = IntStream.range(0, last)
                .mapToObj(i -> rules.stream(i, QosAction.NONE))
                .collect(Collectors.toList());
        testbed.install(rules.echoes());
        testbed.install(List.of(rules.stream(request.rules, QosAction.NONE)));

        double start = testbed.start(task);
        testbed.sleepUntil(start + ForwardingCheck.LEAD_MILLIS);
        double asked = testbed.now() - start;
        testbed.install(batch);
        double confirmed = testbed.install(List.of(rules.stream(last, QosAction.NONE))) - start;
        if (confirmed > 8_000) {
            throw new TrialAbortedException(
                    ProbeFinding.DISTURBED, "The batch took too long to be timed; ask for fewer rules.");
        }
        List<EchoMeasurement> streams = testbed.collect().streams;
        ForwardingCheck.requirePath(streams.get(0));
        double forwarding = streams.stream()
                .skip(1)
                .mapToDouble(ForwardingCheck::forwardingStart)
                .max()
                .orElseThrow();
        return new TrialMeasurement()
                .with(ProbeMetric.FORWARDING_RATE, 1000 * request.rules / (Math.max(forwarding, confirmed) - asked))
                .with(ProbeMetric.CONFIRMED_RATE, 1000 * request.rules / (confirmed - asked));
    }

    @Override
    public ProbeVerdict evaluate(TrialStatistics trials) {
        return MetricThreshold.atLeast(request.minRulesPerSecond, ProbeMetric.FORWARDING_RATE, ProbeFinding.TOO_SLOW)
                .evaluate(trials, "The switch puts %s rules a second into force");
    }

    @Override
    public SeriesAxis axis() {
        return SeriesAxis.of("rule", 1);
    }

    @Override
    public int seconds() {
        return 1;
    }
}
