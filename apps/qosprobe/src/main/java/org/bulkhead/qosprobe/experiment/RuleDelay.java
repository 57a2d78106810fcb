package org.bulkhead.qosprobe.experiment;

import java.util.Arrays;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.apache.commons.math3.stat.StatUtils;
import org.bulkhead.qosprobe.analysis.Finding;
import org.bulkhead.qosprobe.analysis.Metric;
import org.bulkhead.qosprobe.analysis.Quantity;
import org.bulkhead.qosprobe.analysis.Recording;
import org.bulkhead.qosprobe.analysis.Target;
import org.bulkhead.qosprobe.analysis.Trial;
import org.bulkhead.qosprobe.analysis.Trials;
import org.bulkhead.qosprobe.analysis.Verdict;
import org.bulkhead.qosprobe.plan.Marking;
import org.bulkhead.qosprobe.plan.Request;
import org.bulkhead.qosprobe.plan.Rules;
import org.bulkhead.qosprobe.plan.Task;
import org.onosproject.net.flow.FlowRule;

/** Adds rules one by one, and sees how long after its barrier reply each one forwards. */
@RequiredArgsConstructor
final class RuleDelay implements Procedure {
    private static final int RULES = 10;
    private static final int SLOT_MILLIS = 300;

    private final Request request;

    @Override
    public Trial trial(Rig rig) {
        Task task = rig.newTask(2 * seconds(), SLOT_MILLIS);
        for (int i = 0; i < RULES; i++) {
            Knocking.add(task, i, i * SLOT_MILLIS, 1);
        }
        Knocking.addControl(task, RULES);
        Rules rules = rig.rules(task);
        rig.install(rules.echoes());
        rig.install(List.of(rules.stream(RULES, Marking.NONE)));

        double start = rig.start(task);
        double[] confirmed = new double[RULES];
        double[] toBarrier = new double[RULES];
        for (int i = 0; i < RULES; i++) {
            List<FlowRule> rule = List.of(rules.stream(i, Marking.NONE));
            rig.sleepUntil(start + i * SLOT_MILLIS + Knocking.LEAD_MILLIS);
            double asked = rig.now() - start;
            confirmed[i] = rig.install(rule) - start;
            toBarrier[i] = confirmed[i] - asked;
            if (confirmed[i] > i * SLOT_MILLIS + 1000) {
                throw Finding.DISTURBED
                        .because("A rule was confirmed too late for its datagrams to time it.")
                        .stop();
            }
        }
        Recording recording = rig.collect();
        Knocking.requirePath(recording.streams.get(RULES));
        double[] delays = new double[RULES];
        Arrays.setAll(delays, i -> Knocking.timed(recording.streams.get(i)) - confirmed[i]);
        return new Trial()
                .with(Metric.AFTER_BARRIER, StatUtils.mean(delays))
                .with(Metric.WORST_AFTER_BARRIER, StatUtils.max(delays))
                .with(Metric.TO_BARRIER, StatUtils.mean(toBarrier))
                .with(Metric.CLOCK_ERROR, recording.clockErrorMillis)
                .with(Quantity.DELAY, "barrier to forwarding", delays)
                .with(Quantity.DELAY, "request to barrier", toBarrier);
    }

    @Override
    public Verdict judge(Trials trials) {
        double clockError = trials.estimate(Metric.CLOCK_ERROR).max();
        double delay = trials.estimate(Metric.AFTER_BARRIER).mean;
        if (Math.abs(delay - request.maxMillis) < clockError) {
            return Finding.DISTURBED.because(
                    "A delay of %.1f ms is too near the target for a clock that can be %.1f ms off.",
                    delay, clockError);
        }
        return Target.atMost(request.maxMillis, Metric.AFTER_BARRIER, Finding.TOO_SLOW)
                .judge(trials, "A rule forwards %s ms after its barrier reply");
    }

    @Override
    public Axis axis() {
        return new Axis("rule", 1);
    }

    @Override
    public int seconds() {
        return RULES * SLOT_MILLIS / 1000;
    }
}
