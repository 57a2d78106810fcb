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
import org.bulkhead.qosprobe.plan.Experiment;
import org.bulkhead.qosprobe.plan.Request;

/** Turns the recording of two flows on a bottleneck into figures, and the figures of all trials into a verdict. */
public final class QueueAnalysis {
    /** Shares of 61 to 39 or closer. */
    private static final double FAIR = 0.95;
    /** The part of the port that shows a flow to be alive. */
    private static final double ALIVE = 0.1;
    /** TCP dips by itself after a loss. A dip that counts takes half of a guarantee, for a whole window. */
    private static final double DEEP_PERCENT = 50;

    private static final Metric[] KBPS = {Metric.FLOW1_KBPS, Metric.FLOW2_KBPS};
    private static final Metric[] RETRANSMISSIONS = {Metric.FLOW1_RETRANSMISSIONS, Metric.FLOW2_RETRANSMISSIONS};
    private static final Metric[] SRTT = {Metric.FLOW1_SRTT, Metric.FLOW2_SRTT};
    private static final Metric[][] DUPLICATES = {
        {Metric.FLOW1_DUPLICATES_1, Metric.FLOW1_DUPLICATES_2}, {Metric.FLOW2_DUPLICATES_1, Metric.FLOW2_DUPLICATES_2}
    };

    private final Request request;
    private final Promise promise;

    public QueueAnalysis(Request request) {
        this.request = request;
        promise = new Promise(request);
    }

    public Trial measure(Recording recording, Stages stages) {
        List<FlowRecord> flows = recording.flows;
        double total = stages.steady(2, recording::totalKbps);
        Saturation.require(total, request.bottleneckKbps, Saturation.FULL);
        Trial trial = new Trial().with(Metric.TOTAL_KBPS, total);
        for (int flow = 0; flow < 2; flow++) {
            addFlow(trial, flow, flows.get(flow), stages);
        }
        trial.with(
                Metric.TO_SHARE,
                stages.secondsUntil(
                        1,
                        start -> IntStream.range(0, 2)
                                .allMatch(flow ->
                                        promise.holds(flow, flows.get(flow).kbps(start, start + Stages.WINDOW)))));
        if (request.experiment == Experiment.FLOOD) {
            Saturation.requireOverload(
                    "The flood was", stages.steady(2, flows.get(1)::sentKbps), request.bottleneckKbps);
            trial.with(Metric.UNPROTECTED_KBPS, stages.steady(3, flows.get(0)::kbps));
        } else {
            addFairness(trial, flows, stages);
        }
        if (request.experiment.hasGuarantees()) {
            addDips(trial, recording, stages);
        } else {
            FlowRecord starved = flows.get(promise.weaker);
            trial.with(
                    Metric.TO_RECOVER, stages.secondsUntil(2, start -> isAlive(starved, start, start + Stages.PACE)));
        }
        return trial;
    }

    public Verdict judge(Trials trials, Selection selection) {
        Estimate[] rates = {trials.estimate(KBPS[0]), trials.estimate(KBPS[1])};
        String got = String.format(Locale.ROOT, "the flows got %,.0f and %,.0f kbit/s", rates[0].mean, rates[1].mean);
        if (selection.way().isEmpty()) {
            return Finding.IGNORES_QUEUES.because(
                    "Nothing reached queue %d (set_queue: %s, DSCP %d: %s), and %s.",
                    request.queues.get(1), selection.setQueue, request.dscp.get(1), selection.dscp, got);
        }
        String promised = request.experiment.hasGuarantees()
                ? String.format(
                        Locale.ROOT, "%,.0f and %,.0f are guaranteed", promise.guaranteed[0], promise.guaranteed[1])
                : "flow " + (2 - promise.weaker) + " has priority";
        Set<Estimate.Place> places = IntStream.range(0, 2)
                .mapToObj(flow -> rates[flow].against(promise.least[flow], promise.most[flow]))
                .collect(Collectors.toSet());
        if (places.contains(Estimate.Place.OUTSIDE)) {
            return Finding.WRONG_SHARES.because("The queues work, but %s where %s.", got, promised);
        }
        double displaced = trials.estimate(Metric.DISPLACED_DEPTH).max();
        if (displaced >= DEEP_PERCENT) {
            return Finding.BROKEN_GUARANTEE.because(
                    "On average %s, but one fell %.0f%% below its guarantee while the other took its place.",
                    got, displaced);
        }
        if (places.contains(Estimate.Place.UNSURE)) {
            return Finding.SCATTERED.because("On average %s where %s, but the trials disagree.", got, promised);
        }
        if (trials.estimate(Metric.BROKEN_DEPTH).max() >= DEEP_PERCENT) {
            return Finding.DISTURBED.because("A flow stalled while the port had room, which a host may have caused.");
        }
        return Finding.AS_PROMISED.because("In their own queues %s, where %s.", got, promised);
    }

    private static void addFlow(Trial trial, int flow, FlowRecord record, Stages stages) {
        String line = "flow " + (flow + 1);
        trial.with(KBPS[flow], stages.steady(2, record::kbps))
                .with(Quantity.THROUGHPUT, line, stages.series(record::kbps))
                .with(Quantity.GOODPUT, line, stages.series(record::goodputKbps));
        if (record.isTcp) {
            double[] srtt = stages.series((from, to) -> record.srttMillis.at(to));
            trial.with(Quantity.SRTT, line, srtt)
                    .with(Quantity.RETRANSMISSIONS, line, stages.series((from, to) -> record.retransmissions.at(to)))
                    .with(Quantity.DUPLICATES, line, stages.series((from, to) -> record.duplicates.at(to)))
                    .with(SRTT[flow], StatUtils.max(srtt))
                    .with(RETRANSMISSIONS[flow], Math.rint(record.retransmissions.at(stages.end(Request.STAGES))))
                    .with(DUPLICATES[flow][0], Math.rint(stages.around(1, record.duplicates)))
                    .with(DUPLICATES[flow][1], Math.rint(stages.around(2, record.duplicates)));
        }
    }

    private void addFairness(Trial trial, List<FlowRecord> flows, Stages stages) {
        // A flow that never got going would look just like one that the switch starves.
        if (!flows.stream().allMatch(flow -> isAlive(flow, 0, stages.end(1)))) {
            throw Finding.DISTURBED
                    .because("One flow had not got going by the end of stage 1.")
                    .stop();
        }
        DoubleBinaryOperator fairness =
                (from, to) -> jain(flows.get(0).kbps(from, to), flows.get(1).kbps(from, to));
        trial.with(Metric.JAIN_BEFORE, stages.steady(1, fairness))
                .with(Metric.JAIN_AFTER, stages.steady(3, fairness))
                .with(
                        Metric.TO_FAIRNESS,
                        stages.secondsUntil(2, start -> fairness.applyAsDouble(start, start + Stages.WINDOW) >= FAIR));
    }

    /** A dip is found and sounded by windows, and its length is that of the short steps within them. */
    private void addDips(Trial trial, Recording recording, Stages stages) {
        double depth = 0;
        double displaced = 0;
        Set<Double> brokenSteps = new HashSet<>();
        for (double start : stages.windows(stages.steadyFrom(2), stages.end(2)).toArray()) {
            double end = start + Stages.WINDOW;
            double shortfall = shortfall(recording, start, end);
            if (shortfall > Promise.TOLERANCE) {
                depth = Math.max(depth, shortfall);
                boolean full = recording.totalKbps(start, end) >= Saturation.FULL * request.bottleneckKbps;
                displaced = Math.max(displaced, full ? shortfall : 0);
                DoubleStream.iterate(start, at -> at < end, at -> at + Stages.PACE)
                        .filter(at -> shortfall(recording, at, at + Stages.PACE) > Promise.TOLERANCE)
                        .forEach(at -> brokenSteps.add(Math.rint(at)));
            }
        }
        trial.with(Metric.BROKEN_DEPTH, 100 * depth)
                .with(Metric.DISPLACED_DEPTH, 100 * displaced)
                .with(Metric.BROKEN_LENGTH, brokenSteps.size() * Stages.PACE / 1000.0);
    }

    /** The part of its guarantee that the worse-off flow lacks. */
    private double shortfall(Recording recording, double from, double to) {
        return IntStream.range(0, 2)
                .mapToDouble(flow -> 1 - recording.flows.get(flow).kbps(from, to) / promise.guaranteed[flow])
                .max()
                .orElseThrow();
    }

    private boolean isAlive(FlowRecord flow, double from, double to) {
        return flow.kbps(from, to) >= ALIVE * request.bottleneckKbps;
    }

    /** Jain's index: 1 for equal rates, and a half when one flow has everything. */
    static double jain(double a, double b) {
        return (a + b) * (a + b) / (2 * (a * a + b * b));
    }
}
