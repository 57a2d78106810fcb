package org.bulkhead.qosprobe.analysis;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.bulkhead.qosprobe.api.Experiment;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeVerdict;
import org.bulkhead.qosprobe.api.QueueSelectionResult;
import org.bulkhead.qosprobe.plan.RunPlan;

/** Turns the recording of two flows on a bottleneck into figures, and the figures of all trials into a verdict. */
public final class QueueAnalysis {
    /** Shares of 61 to 39 or closer. */
    private static final double FAIR = 0.95;
    /** The part of the port that shows a flow to be alive. */
    private static final double ALIVE = 0.1;
    /** TCP dips by itself after a loss. A dip that counts takes half of a guarantee, for a whole window. */
    private static final double DEEP_PERCENT = 50;

    private static final ProbeMetric[] KBPS = {ProbeMetric.FLOW1_KBPS, ProbeMetric.FLOW2_KBPS};
    private static final ProbeMetric[] RETRANSMISSIONS = {
        ProbeMetric.FLOW1_RETRANSMISSIONS, ProbeMetric.FLOW2_RETRANSMISSIONS
    };
    private static final ProbeMetric[] SRTT = {ProbeMetric.FLOW1_SRTT, ProbeMetric.FLOW2_SRTT};
    private static final ProbeMetric[][] DUPLICATES = {
        {ProbeMetric.FLOW1_DUPLICATES_1, ProbeMetric.FLOW1_DUPLICATES_2},
        {ProbeMetric.FLOW2_DUPLICATES_1, ProbeMetric.FLOW2_DUPLICATES_2}
    };

    private final RunPlan request;
    private final ExpectedShares expected;

    public QueueAnalysis(RunPlan request) {
        this.request = request;
        expected = new ExpectedShares(request);
    }

    public TrialMeasurement measure(TrialRecording recording, TrialStages stages) {
        List<FlowMeasurement> flows = recording.flows;
        double total = stages.steady(2, recording::totalKbps);
        SaturationCheck.require(total, request.bottleneckKbps, SaturationCheck.FULL);
        TrialMeasurement trial = new TrialMeasurement().with(ProbeMetric.TOTAL_KBPS, total);
        for (int flow = 0; flow < 2; flow++) {
            addFlow(trial, flow, flows.get(flow), stages);
        }
        trial.with(
                ProbeMetric.TO_SHARE,
                stages.secondsUntil(
                        1,
                        start -> IntStream.range(0, 2)
                                .allMatch(flow -> expected.holds(
                                        flow, flows.get(flow).kbps(start, start + TrialStages.WINDOW_MILLIS)))));
        if (request.experiment == Experiment.FLOOD) {
            SaturationCheck.requireOverload(
                    "The flood was", stages.steady(2, flows.get(1)::sentKbps), request.bottleneckKbps);
            trial.with(ProbeMetric.UNPROTECTED_KBPS, stages.steady(3, flows.get(0)::kbps));
        } else {
            addFairness(trial, flows, stages);
        }
        if (request.experiment.hasGuarantees()) {
            addDips(trial, recording, stages);
        } else {
            FlowMeasurement starved = flows.get(expected.weaker);
            trial.with(
                    ProbeMetric.TO_RECOVER,
                    stages.secondsUntil(2, start -> isAlive(starved, start, start + TrialStages.STEP_MILLIS)));
        }
        return trial;
    }

    public ProbeVerdict evaluate(TrialStatistics trials, QueueSelectionResult selection) {
        MeanEstimate[] rates = {trials.estimate(KBPS[0]), trials.estimate(KBPS[1])};
        String got = String.format(Locale.ROOT, "the flows got %,.0f and %,.0f kbit/s", rates[0].mean, rates[1].mean);
        if (selection.way().isEmpty()) {
            return ProbeFinding.IGNORES_QUEUES.because(
                    "Nothing reached queue %d (set_queue: %s, DSCP %d: %s), and %s.",
                    request.queues.get(1), selection.setQueue, request.dscp.get(1), selection.dscp, got);
        }
        String promised = request.experiment.hasGuarantees()
                ? String.format(
                        Locale.ROOT, "%,.0f and %,.0f are guaranteed", expected.guaranteed[0], expected.guaranteed[1])
                : "flow " + (2 - expected.weaker) + " has priority";
        Set<MeanEstimate.Position> places = IntStream.range(0, 2)
                .mapToObj(flow -> rates[flow].comparedTo(expected.least[flow], expected.most[flow]))
                .collect(Collectors.toSet());
        if (places.contains(MeanEstimate.Position.OUTSIDE)) {
            return ProbeFinding.WRONG_SHARES.because("The queues work, but %s where %s.", got, promised);
        }
        double displaced = trials.estimate(ProbeMetric.DISPLACED_DEPTH).max();
        if (displaced >= DEEP_PERCENT) {
            return ProbeFinding.BROKEN_GUARANTEE.because(
                    "On average %s, but one fell %.0f%% below its guarantee while the other took its place.",
                    got, displaced);
        }
        if (places.contains(MeanEstimate.Position.UNSURE)) {
            return ProbeFinding.SCATTERED.because("On average %s where %s, but the trials disagree.", got, promised);
        }
        if (trials.estimate(ProbeMetric.BROKEN_DEPTH).max() >= DEEP_PERCENT) {
            return ProbeFinding.DISTURBED.because(
                    "A flow stalled while the port had room, which a host may have caused.");
        }
        return ProbeFinding.AS_PROMISED.because("In their own queues %s, where %s.", got, promised);
    }

    private static void addFlow(TrialMeasurement trial, int flow, FlowMeasurement record, TrialStages stages) {
        String line = "flow " + (flow + 1);
        trial.with(KBPS[flow], stages.steady(2, record::kbps))
                .with(SeriesType.THROUGHPUT, line, stages.series(record::kbps))
                .with(SeriesType.GOODPUT, line, stages.series(record::goodputKbps));
        if (record.isTcp) {
            double[] srtt = stages.series((from, to) -> record.srttMillis.at(to));
            trial.with(SeriesType.SRTT, line, srtt)
                    .with(SeriesType.RETRANSMISSIONS, line, stages.series((from, to) -> record.retransmissions.at(to)))
                    .with(SeriesType.DUPLICATES, line, stages.series((from, to) -> record.duplicates.at(to)))
                    .with(SRTT[flow], StatUtils.max(srtt))
                    .with(RETRANSMISSIONS[flow], Math.rint(record.retransmissions.at(stages.end(RunPlan.STAGES))))
                    .with(DUPLICATES[flow][0], Math.rint(stages.around(1, record.duplicates)))
                    .with(DUPLICATES[flow][1], Math.rint(stages.around(2, record.duplicates)));
        }
    }

    private void addFairness(TrialMeasurement trial, List<FlowMeasurement> flows, TrialStages stages) {
        // A flow that never got going would look just like one that the switch starves.
        if (!flows.stream().allMatch(flow -> isAlive(flow, 0, stages.end(1)))) {
            throw new TrialAbortedException(
                    ProbeFinding.DISTURBED, "One flow had not got going by the end of stage 1.");
        }
        DoubleBinaryOperator fairness =
                (from, to) -> jain(flows.get(0).kbps(from, to), flows.get(1).kbps(from, to));
        trial.with(ProbeMetric.JAIN_BEFORE, stages.steady(1, fairness))
                .with(ProbeMetric.JAIN_AFTER, stages.steady(3, fairness))
                .with(
                        ProbeMetric.TO_FAIRNESS,
                        stages.secondsUntil(
                                2, start -> fairness.applyAsDouble(start, start + TrialStages.WINDOW_MILLIS) >= FAIR));
    }

    /** Windows find a dip and give its depth. The short steps within them give its length. */
    private void addDips(TrialMeasurement trial, TrialRecording recording, TrialStages stages) {
        double depth = 0;
        double displaced = 0;
        Set<Double> brokenSteps = new HashSet<>();
        for (double start : stages.windows(stages.steadyFrom(2), stages.end(2)).toArray()) {
            double end = start + TrialStages.WINDOW_MILLIS;
            double shortfall = shortfall(recording, start, end);
            if (shortfall > ExpectedShares.TOLERANCE) {
                depth = Math.max(depth, shortfall);
                boolean full = recording.totalKbps(start, end) >= SaturationCheck.FULL * request.bottleneckKbps;
                displaced = Math.max(displaced, full ? shortfall : 0);
                DoubleStream.iterate(start, at -> at < end, at -> at + TrialStages.STEP_MILLIS)
                        .filter(at -> shortfall(recording, at, at + TrialStages.STEP_MILLIS) > ExpectedShares.TOLERANCE)
                        .forEach(at -> brokenSteps.add(Math.rint(at)));
            }
        }
        trial.with(ProbeMetric.BROKEN_DEPTH, 100 * depth)
                .with(ProbeMetric.DISPLACED_DEPTH, 100 * displaced)
                .with(ProbeMetric.BROKEN_LENGTH, brokenSteps.size() * TrialStages.STEP_MILLIS / 1000.0);
    }

    /** The part of its guarantee that the worse-off flow lacks. */
    private double shortfall(TrialRecording recording, double from, double to) {
        return IntStream.range(0, 2)
                .mapToDouble(flow -> 1 - recording.flows.get(flow).kbps(from, to) / expected.guaranteed[flow])
                .max()
                .orElseThrow();
    }

    private boolean isAlive(FlowMeasurement flow, double from, double to) {
        return flow.kbps(from, to) >= ALIVE * request.bottleneckKbps;
    }

    /** Jain's index: 1 for equal rates, and a half when one flow has everything. */
    static double jain(double a, double b) {
        return (a + b) * (a + b) / (2 * (a * a + b * b));
    }
}
