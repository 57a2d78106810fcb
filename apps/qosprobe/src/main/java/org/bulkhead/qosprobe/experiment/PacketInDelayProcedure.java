package org.bulkhead.qosprobe.experiment;

import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.qosprobe.analysis.EchoMeasurement;
import org.bulkhead.qosprobe.analysis.MeasuredValues;
import org.bulkhead.qosprobe.analysis.MetricThreshold;
import org.bulkhead.qosprobe.analysis.ProbeMetric;
import org.bulkhead.qosprobe.analysis.SeriesType;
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

/** Compares datagrams that the controller relays, by packet-in and packet-out, with those that a rule forwards. */
@RequiredArgsConstructor
final class PacketInDelayProcedure implements ExperimentProcedure {
    private static final int DATAGRAMS = 200;
    private static final int PACE_MILLIS = 20;
    private static final int MOST_LOST_PERCENT = 5;

    private final RunPlan request;

    @Override
    public TrialMeasurement trial(Testbed testbed) {
        ProbeTask task = testbed.newTask(2 * seconds(), 1000);
        ProbeRules rules = testbed.rules(task);
        // The first datagram waits for ARP, so it goes in a stream that is not counted.
        ForwardingCheck.addControl(task, 0);
        task.addStream(1, 300, DATAGRAMS, PACE_MILLIS, false);
        task.addStream(2, 300, DATAGRAMS, PACE_MILLIS, false);
        testbed.install(rules.echoes());
        testbed.install(
                List.of(rules.stream(0, QosAction.NONE), rules.stream(1, QosAction.NONE), rules.streamToController(2)));
        testbed.start(task);

        List<EchoMeasurement> streams = testbed.collect().streams;
        EchoMeasurement direct = streams.get(1);
        EchoMeasurement relayed = streams.get(2);
        if (100 * direct.loss() > MOST_LOST_PERCENT) {
            throw new TrialAbortedException(
                    ProbeFinding.DISTURBED, "Even by rule, %.0f%% of the datagrams were lost.", 100 * direct.loss());
        }
        if (100 * relayed.loss() > MOST_LOST_PERCENT) {
            throw new TrialAbortedException(
                    ProbeFinding.NOT_FORWARDING,
                    "%.0f%% of the datagrams were lost on their way through the controller.",
                    100 * relayed.loss());
        }
        return new TrialMeasurement()
                .with(ProbeMetric.PACKET_IN, relayed.medianMillis() - direct.medianMillis())
                .with(
                        ProbeMetric.PACKET_IN_99,
                        MeasuredValues.percentile(relayed.rttMillis(), 99) - direct.medianMillis())
                .with(ProbeMetric.DIRECT, direct.medianMillis())
                .with(ProbeMetric.LOST, 100 * relayed.loss())
                .with(SeriesType.RTT, "through the controller", relayed.rttMillis())
                .with(SeriesType.RTT, "by rule", direct.rttMillis());
    }

    @Override
    public ProbeVerdict evaluate(TrialStatistics trials) {
        return MetricThreshold.atMost(request.maxMillis, ProbeMetric.PACKET_IN, ProbeFinding.TOO_SLOW)
                .evaluate(trials, "The way through the controller adds %s ms to a packet");
    }

    @Override
    public SeriesAxis axis() {
        return SeriesAxis.of("datagram", 1);
    }

    @Override
    public int seconds() {
        return DATAGRAMS * PACE_MILLIS / 1000;
    }
}
