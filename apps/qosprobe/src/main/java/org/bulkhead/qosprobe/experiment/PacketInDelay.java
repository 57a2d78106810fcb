package org.bulkhead.qosprobe.experiment;

import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.qosprobe.analysis.Echoes;
import org.bulkhead.qosprobe.analysis.Finding;
import org.bulkhead.qosprobe.analysis.Metric;
import org.bulkhead.qosprobe.analysis.Numbers;
import org.bulkhead.qosprobe.analysis.Quantity;
import org.bulkhead.qosprobe.analysis.Target;
import org.bulkhead.qosprobe.analysis.Trial;
import org.bulkhead.qosprobe.analysis.Trials;
import org.bulkhead.qosprobe.analysis.Verdict;
import org.bulkhead.qosprobe.plan.Marking;
import org.bulkhead.qosprobe.plan.Request;
import org.bulkhead.qosprobe.plan.Rules;
import org.bulkhead.qosprobe.plan.Task;

/** Compares datagrams that the controller relays, by packet-in and packet-out, with those that a rule forwards. */
@RequiredArgsConstructor
final class PacketInDelay implements Procedure {
    private static final int DATAGRAMS = 200;
    private static final int PACE_MILLIS = 20;
    private static final int MOST_LOST_PERCENT = 5;

    private final Request request;

    @Override
    public Trial trial(Rig rig) {
        Task task = rig.newTask(2 * seconds(), 1000);
        Rules rules = rig.rules(task);
        // The first datagram waits for ARP, so it goes in a stream that is not counted.
        Knocking.addControl(task, 0);
        task.addStream(1, 300, DATAGRAMS, PACE_MILLIS, false);
        task.addStream(2, 300, DATAGRAMS, PACE_MILLIS, false);
        rig.install(rules.echoes());
        rig.install(List.of(rules.stream(0, Marking.NONE), rules.stream(1, Marking.NONE), rules.streamToController(2)));
        rig.start(task);

        List<Echoes> streams = rig.collect().streams;
        Echoes direct = streams.get(1);
        Echoes relayed = streams.get(2);
        if (100 * direct.loss() > MOST_LOST_PERCENT) {
            throw Finding.DISTURBED
                    .because("Even by rule, %.0f%% of the datagrams were lost.", 100 * direct.loss())
                    .stop();
        }
        if (100 * relayed.loss() > MOST_LOST_PERCENT) {
            throw Finding.NOT_FORWARDING
                    .because(
                            "%.0f%% of the datagrams were lost on their way through the controller.",
                            100 * relayed.loss())
                    .stop();
        }
        return new Trial()
                .with(Metric.PACKET_IN, relayed.medianMillis() - direct.medianMillis())
                .with(Metric.PACKET_IN_99, Numbers.percentile(relayed.rttMillis(), 99) - direct.medianMillis())
                .with(Metric.DIRECT, direct.medianMillis())
                .with(Metric.LOST, 100 * relayed.loss())
                .with(Quantity.RTT, "through the controller", relayed.rttMillis())
                .with(Quantity.RTT, "by rule", direct.rttMillis());
    }

    @Override
    public Verdict judge(Trials trials) {
        return Target.atMost(request.maxMillis, Metric.PACKET_IN, Finding.TOO_SLOW)
                .judge(trials, "The way through the controller adds %s ms to a packet");
    }

    @Override
    public Axis axis() {
        return new Axis("datagram", 1);
    }

    @Override
    public int seconds() {
        return DATAGRAMS * PACE_MILLIS / 1000;
    }
}
