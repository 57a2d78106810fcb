package org.bulkhead.qosprobe.experiment;

import java.util.List;
import java.util.Optional;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.qosprobe.analysis.MeterAnalysis;
import org.bulkhead.qosprobe.analysis.TrialAbortedException;
import org.bulkhead.qosprobe.analysis.TrialMeasurement;
import org.bulkhead.qosprobe.analysis.TrialStages;
import org.bulkhead.qosprobe.analysis.TrialStatistics;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeVerdict;
import org.bulkhead.qosprobe.api.QueueSelectionResult;
import org.bulkhead.qosprobe.plan.ProbeRules;
import org.bulkhead.qosprobe.plan.ProbeTask;
import org.bulkhead.qosprobe.plan.QosAction;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.onosproject.net.meter.MeterId;

/** One UDP flow at twice a meter's rate, which goes through the meter in stage 2. */
final class MeterProcedure extends StagedProcedure {
    private final MeterAnalysis analysis;
    private MeterId meter;

    MeterProcedure(RunPlan request) {
        super(request);
        analysis = new MeterAnalysis(request);
    }

    @Override
    public Optional<QueueSelectionResult> prepare(Testbed testbed) {
        meter = testbed.meter(request.meterKbps)
                .orElseThrow(
                        () -> new TrialAbortedException(ProbeFinding.NO_METERS, "The switch has no meter to give."));
        return Optional.empty();
    }

    @Override
    public TrialMeasurement trial(Testbed testbed) {
        int stage = request.stageSeconds;
        ProbeTask task = testbed.newTask(seconds(), TrialStages.stepMillis(stage));
        task.addFlow(Protocol.UDP, 2 * request.meterKbps, 0, seconds());
        ProbeRules rules = testbed.rules(task);
        testbed.install(rules.flow(0, Protocol.UDP, QosAction.NONE));

        double start = testbed.start(task);
        testbed.sleepUntil(start + 1000.0 * stage);
        double first = testbed.install(List.of(rules.move(0, Protocol.UDP, QosAction.meter(meter))));
        testbed.sleepUntil(start + 2000.0 * stage);
        double second = testbed.install(List.of(rules.move(0, Protocol.UDP, QosAction.NONE)));
        return analysis.measure(testbed.collect(), new TrialStages(stage, first - start, second - start));
    }

    @Override
    public ProbeVerdict evaluate(TrialStatistics trials) {
        return analysis.evaluate(trials);
    }
}
