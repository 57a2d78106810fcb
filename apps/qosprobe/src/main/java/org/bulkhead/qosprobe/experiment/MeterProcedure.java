package org.bulkhead.qosprobe.experiment;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.qosprobe.analysis.Finding;
import org.bulkhead.qosprobe.analysis.MeterAnalysis;
import org.bulkhead.qosprobe.analysis.Stages;
import org.bulkhead.qosprobe.analysis.Trial;
import org.bulkhead.qosprobe.analysis.Trials;
import org.bulkhead.qosprobe.analysis.Verdict;
import org.bulkhead.qosprobe.plan.Marking;
import org.bulkhead.qosprobe.plan.Request;
import org.bulkhead.qosprobe.plan.Rules;
import org.bulkhead.qosprobe.plan.Task;
import org.bulkhead.runtime.api.Json;
import org.onosproject.net.meter.MeterId;

/** One UDP flow at twice a meter's rate, which goes through the meter in stage 2. */
final class MeterProcedure implements Procedure {
    private final Request request;
    private final MeterAnalysis analysis;
    private MeterId meter;

    MeterProcedure(Request request) {
        this.request = request;
        analysis = new MeterAnalysis(request);
    }

    @Override
    public ObjectNode prepare(Rig rig) {
        meter = rig.meter(request.meterKbps)
                .orElseThrow(() -> Finding.NO_METERS
                        .because("The switch has no meter to give.")
                        .stop());
        return Json.object();
    }

    @Override
    public Trial trial(Rig rig) {
        int stage = request.stageSeconds;
        Task task = rig.newTask(seconds(), Stages.stepMillis(stage));
        task.addFlow(Protocol.UDP, 2 * request.meterKbps, 0, seconds());
        Rules rules = rig.rules(task);
        rig.install(rules.flow(0, Protocol.UDP, Marking.NONE));

        double start = rig.start(task);
        rig.sleepUntil(start + 1000.0 * stage);
        double first = rig.install(List.of(rules.move(0, Protocol.UDP, Marking.meter(meter))));
        rig.sleepUntil(start + 2000.0 * stage);
        double second = rig.install(List.of(rules.move(0, Protocol.UDP, Marking.NONE)));
        return analysis.measure(rig.collect(), new Stages(stage, first - start, second - start));
    }

    @Override
    public Verdict judge(Trials trials) {
        return analysis.judge(trials);
    }

    @Override
    public Axis axis() {
        return Axis.ofStages(request.stageSeconds);
    }

    @Override
    public int seconds() {
        return Request.STAGES * request.stageSeconds + 1;
    }
}
