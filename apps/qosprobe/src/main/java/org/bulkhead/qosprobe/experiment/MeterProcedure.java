package org.bulkhead.qosprobe.experiment;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.qosprobe.analysis.MeterAnalysis;
import org.bulkhead.qosprobe.analysis.ProbeFinding;
import org.bulkhead.qosprobe.analysis.ProbeVerdict;
import org.bulkhead.qosprobe.analysis.TrialMeasurement;
import org.bulkhead.qosprobe.analysis.TrialStages;
import org.bulkhead.qosprobe.analysis.TrialStatistics;
import org.bulkhead.qosprobe.plan.ProbeRules;
import org.bulkhead.qosprobe.plan.ProbeTask;
import org.bulkhead.qosprobe.plan.QosAction;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.bulkhead.runtime.api.Json;
import org.onosproject.net.meter.MeterId;

/** One UDP flow at twice a meter's rate, which goes through the meter in stage 2. */
final class MeterProcedure implements ExperimentProcedure {
    private final RunPlan request;
    private final MeterAnalysis analysis;
    private MeterId meter;

    MeterProcedure(RunPlan request) {
        this.request = request;
        analysis = new MeterAnalysis(request);
    }

    @Override
    public ObjectNode prepare(Testbed testbed) {
        meter = testbed.meter(request.meterKbps)
                .orElseThrow(() -> ProbeFinding.NO_METERS
                        .because("The switch has no meter to give.")
                        .stop());
        return Json.object();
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

    @Override
    public SeriesAxis axis() {
        return SeriesAxis.ofStages(request.stageSeconds);
    }

    @Override
    public int seconds() {
        return RunPlan.STAGES * request.stageSeconds + 1;
    }
}
