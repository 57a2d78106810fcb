package org.bulkhead.qosprobe.experiment;

import java.util.List;
import java.util.Optional;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.qosprobe.analysis.QueueAnalysis;
import org.bulkhead.qosprobe.analysis.QueueSelectionAnalysis;
import org.bulkhead.qosprobe.analysis.TrialMeasurement;
import org.bulkhead.qosprobe.analysis.TrialStages;
import org.bulkhead.qosprobe.analysis.TrialStatistics;
import org.bulkhead.qosprobe.api.Experiment;
import org.bulkhead.qosprobe.api.ProbeVerdict;
import org.bulkhead.qosprobe.api.QueueSelectionResult;
import org.bulkhead.qosprobe.plan.ProbeRules;
import org.bulkhead.qosprobe.plan.ProbeTask;
import org.bulkhead.qosprobe.plan.QosAction;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.bulkhead.southbound.api.SwitchProfile;
import org.onosproject.net.flow.FlowRule;

/**
 * Two flows on a bottleneck, in three stages. Flow 1 leaves their common queue for stage 2.
 *
 * <p>Against a flood it starts in the favoured queue instead, since TCP would be slow to recover from a flood. The flood
 * begins with stage 2, and in stage 3 flow 1 joins it.
 */
final class QueueProcedure extends StagedProcedure {
    /** The flood's rate and the cap on a TCP flow, in bottlenecks. */
    private static final int OVERLOAD = 2;

    private static final int FLOOD_SECONDS = 3;
    private static final int STREAMS_FROM = 1_000;
    private static final int STREAMS_UNTIL = 2_500;
    private static final int STREAM_PACE = 15;
    private final QueueAnalysis analysis;
    private QueueSelectionResult selection;

    QueueProcedure(RunPlan request) {
        super(request);
        analysis = new QueueAnalysis(request);
    }

    @Override
    public Optional<QueueSelectionResult> prepare(Testbed testbed) {
        ProbeTask task = testbed.newTask(FLOOD_SECONDS, TrialStages.stepMillis(FLOOD_SECONDS));
        task.addFlow(Protocol.UDP, OVERLOAD * request.bottleneckKbps, 0, FLOOD_SECONDS);
        for (int stream = 0; stream < 3; stream++) {
            task.addStream(stream, STREAMS_FROM, (STREAMS_UNTIL - STREAMS_FROM) / STREAM_PACE, STREAM_PACE, false);
        }
        ProbeRules rules = testbed.rules(task);
        testbed.install(rules.echoes());
        FlowRule byQueue = rules.stream(1, action(1, true, false));
        FlowRule byDscp = rules.stream(2, action(1, false, true));
        testbed.offer(List.of(byQueue, byDscp));
        List<Long> held = testbed.readTable();
        boolean tookQueue = held.contains(byQueue.id().value());
        boolean tookDscp = held.contains(byDscp.id().value());
        QosAction first = action(0, tookQueue, tookDscp);
        testbed.install(List.of(rules.stream(0, first)));
        testbed.install(rules.flow(0, Protocol.UDP, first));
        testbed.start(task);
        selection = QueueSelectionAnalysis.measure(
                testbed.collect(), STREAMS_FROM, STREAMS_UNTIL, request.bottleneckKbps, tookQueue, tookDscp);
        return Optional.of(selection);
    }

    @Override
    public TrialMeasurement trial(Testbed testbed) {
        int stage = request.stageSeconds;
        int kbps = OVERLOAD * request.bottleneckKbps;
        boolean flood = request.experiment == Experiment.FLOOD;
        Protocol other = flood ? Protocol.UDP : Protocol.TCP;
        int common = request.experiment == Experiment.INVERTED_PRIORITY ? 1 : 0;
        QosAction home = action(common);
        QosAction away = action(1 - common);

        ProbeTask task = testbed.newTask(seconds(), TrialStages.stepMillis(stage));
        task.addFlow(Protocol.TCP, kbps, 0, seconds());
        task.addFlow(other, kbps, flood ? stage : 0, flood ? 2 * stage : seconds());
        ProbeRules rules = testbed.rules(task);
        testbed.install(rules.flow(0, Protocol.TCP, flood ? away : home));
        testbed.install(rules.flow(1, other, home));

        double start = testbed.start(task);
        testbed.sleepUntil(start + 1000.0 * stage);
        double first = flood ? testbed.now() : testbed.install(List.of(rules.move(0, Protocol.TCP, away)));
        testbed.sleepUntil(start + 2000.0 * stage);
        double second = testbed.install(List.of(rules.move(0, Protocol.TCP, home)));
        return analysis.measure(testbed.collect(), new TrialStages(stage, first - start, second - start));
    }

    @Override
    public ProbeVerdict evaluate(TrialStatistics trials) {
        return analysis.evaluate(trials, selection);
    }

    /** Selects a queue in the way that works. If none does, it uses each that is ignored, so that the plots show the outcome. */
    private QosAction action(int queue) {
        return selection
                .way()
                .map(way -> action(
                        queue, way == SwitchProfile.QueueSelection.SET_QUEUE, way == SwitchProfile.QueueSelection.DSCP))
                .orElseGet(() -> action(
                        queue,
                        selection.setQueue == QueueSelectionResult.Effect.IGNORED,
                        selection.dscp == QueueSelectionResult.Effect.IGNORED));
    }

    private QosAction action(int queue, boolean bySetQueue, boolean byDscp) {
        return (bySetQueue ? QosAction.queue(request.queues.get(queue)) : QosAction.NONE)
                .and(byDscp ? QosAction.dscp(request.dscp.get(queue)) : QosAction.NONE);
    }
}
