package org.bulkhead.qosprobe.experiment;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.qosprobe.analysis.QueueAnalysis;
import org.bulkhead.qosprobe.analysis.Selection;
import org.bulkhead.qosprobe.analysis.Stages;
import org.bulkhead.qosprobe.analysis.Trial;
import org.bulkhead.qosprobe.analysis.Trials;
import org.bulkhead.qosprobe.analysis.Verdict;
import org.bulkhead.qosprobe.plan.Experiment;
import org.bulkhead.qosprobe.plan.Marking;
import org.bulkhead.qosprobe.plan.Request;
import org.bulkhead.qosprobe.plan.Rules;
import org.bulkhead.qosprobe.plan.Task;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.southbound.api.SwitchProfile;
import org.onosproject.net.flow.FlowRule;

/**
 * Two flows on a bottleneck, in three stages. Flow 1 leaves their common queue for stage 2.
 *
 * <p>Against a flood it starts in the favoured queue instead, since TCP would be slow to rise from under one. The flood
 * begins with stage 2, and in stage 3 flow 1 joins it.
 */
final class QueueProcedure implements Procedure {
    /** The flood's rate and the cap on a TCP flow, in bottlenecks. */
    private static final int OVERLOAD = 2;

    private static final int FLOOD_SECONDS = 3;
    private static final int STREAMS_FROM = 1_000;
    private static final int STREAMS_UNTIL = 2_500;
    private static final int STREAM_PACE = 15;

    private final Request request;
    private final QueueAnalysis analysis;
    private Selection selection;

    QueueProcedure(Request request) {
        this.request = request;
        analysis = new QueueAnalysis(request);
    }

    @Override
    public ObjectNode prepare(Rig rig) {
        Task task = rig.newTask(FLOOD_SECONDS, Stages.stepMillis(FLOOD_SECONDS));
        task.addFlow(Protocol.UDP, OVERLOAD * request.bottleneckKbps, 0, FLOOD_SECONDS);
        for (int stream = 0; stream < 3; stream++) {
            task.addStream(stream, STREAMS_FROM, (STREAMS_UNTIL - STREAMS_FROM) / STREAM_PACE, STREAM_PACE, false);
        }
        Rules rules = rig.rules(task);
        rig.install(rules.echoes());
        FlowRule byQueue = rules.stream(1, marking(1, true, false));
        FlowRule byDscp = rules.stream(2, marking(1, false, true));
        rig.offer(List.of(byQueue, byDscp));
        List<Long> held = rig.readTable();
        boolean tookQueue = held.contains(byQueue.id().value());
        boolean tookDscp = held.contains(byDscp.id().value());
        Marking first = marking(0, tookQueue, tookDscp);
        rig.install(List.of(rules.stream(0, first)));
        rig.install(rules.flow(0, Protocol.UDP, first));
        rig.start(task);
        selection = Selection.measured(
                rig.collect(), STREAMS_FROM, STREAMS_UNTIL, request.bottleneckKbps, tookQueue, tookDscp);
        return Json.object().set("queueSelection", selection.toJson());
    }

    @Override
    public Trial trial(Rig rig) {
        int stage = request.stageSeconds;
        int kbps = OVERLOAD * request.bottleneckKbps;
        boolean flood = request.experiment == Experiment.FLOOD;
        Protocol other = flood ? Protocol.UDP : Protocol.TCP;
        int common = request.experiment == Experiment.INVERTED_PRIORITY ? 1 : 0;
        Marking home = marking(common);
        Marking away = marking(1 - common);

        Task task = rig.newTask(seconds(), Stages.stepMillis(stage));
        task.addFlow(Protocol.TCP, kbps, 0, seconds());
        task.addFlow(other, kbps, flood ? stage : 0, flood ? 2 * stage : seconds());
        Rules rules = rig.rules(task);
        rig.install(rules.flow(0, Protocol.TCP, flood ? away : home));
        rig.install(rules.flow(1, other, home));

        double start = rig.start(task);
        rig.sleepUntil(start + 1000.0 * stage);
        double first = flood ? rig.now() : rig.install(List.of(rules.move(0, Protocol.TCP, away)));
        rig.sleepUntil(start + 2000.0 * stage);
        double second = rig.install(List.of(rules.move(0, Protocol.TCP, home)));
        return analysis.measure(rig.collect(), new Stages(stage, first - start, second - start));
    }

    @Override
    public Verdict judge(Trials trials) {
        return analysis.judge(trials, selection);
    }

    @Override
    public Axis axis() {
        return Axis.ofStages(request.stageSeconds);
    }

    /** One more than the stages, so that the last step is not one in which iperf3 winds up. */
    @Override
    public int seconds() {
        return Request.STAGES * request.stageSeconds + 1;
    }

    /** In the way that works. Where none does, in each that does no harm, so that the plots show the outcome. */
    private Marking marking(int queue) {
        return selection
                .way()
                .map(way -> marking(
                        queue, way == SwitchProfile.QueueSelection.SET_QUEUE, way == SwitchProfile.QueueSelection.DSCP))
                .orElseGet(() -> marking(
                        queue,
                        selection.setQueue == Selection.Effect.IGNORED,
                        selection.dscp == Selection.Effect.IGNORED));
    }

    private Marking marking(int queue, boolean bySetQueue, boolean byDscp) {
        return (bySetQueue ? Marking.queue(request.queues.get(queue)) : Marking.NONE)
                .and(byDscp ? Marking.dscp(request.dscp.get(queue)) : Marking.NONE);
    }
}
