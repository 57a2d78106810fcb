package org.bulkhead.qosprobe.experiment;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.qosprobe.analysis.Echoes;
import org.bulkhead.qosprobe.analysis.Finding;
import org.bulkhead.qosprobe.analysis.Metric;
import org.bulkhead.qosprobe.analysis.Target;
import org.bulkhead.qosprobe.analysis.Trial;
import org.bulkhead.qosprobe.analysis.Trials;
import org.bulkhead.qosprobe.analysis.Verdict;
import org.bulkhead.qosprobe.plan.Marking;
import org.bulkhead.qosprobe.plan.Request;
import org.bulkhead.qosprobe.plan.Rules;
import org.bulkhead.qosprobe.plan.Task;
import org.onosproject.net.flow.FlowRule;

/** Sends one batch of rules, and times it until rules from all over the batch forward. */
@RequiredArgsConstructor
final class InstallRate implements Procedure {
    /** ONOS sends a batch in any order, so one more rule follows it. */
    private static final int SAMPLES = 4;

    private static final int PACE_MILLIS = 5;

    private final Request request;

    @Override
    public Trial trial(Rig rig) {
        int last = request.rules - 1;
        Task task = rig.newTask(20, 1000);
        Knocking.addControl(task, request.rules);
        for (int i = 0; i < SAMPLES; i++) {
            Knocking.add(task, i * last / (SAMPLES - 1), 0, PACE_MILLIS);
        }
        Rules rules = rig.rules(task);
        List<FlowRule> batch = IntStream.range(0, last)
                .mapToObj(i -> rules.stream(i, Marking.NONE))
                .collect(Collectors.toList());
        rig.install(rules.echoes());
        rig.install(List.of(rules.stream(request.rules, Marking.NONE)));

        double start = rig.start(task);
        rig.sleepUntil(start + Knocking.LEAD_MILLIS);
        double asked = rig.now() - start;
        rig.install(batch);
        double confirmed = rig.install(List.of(rules.stream(last, Marking.NONE))) - start;
        if (confirmed > 8_000) {
            throw Finding.DISTURBED
                    .because("The batch took too long to be timed; ask for fewer rules.")
                    .stop();
        }
        List<Echoes> streams = rig.collect().streams;
        Knocking.requirePath(streams.get(0));
        double forwarding =
                streams.stream().skip(1).mapToDouble(Knocking::timed).max().orElseThrow();
        return new Trial()
                .with(Metric.FORWARDING_RATE, 1000 * request.rules / (Math.max(forwarding, confirmed) - asked))
                .with(Metric.CONFIRMED_RATE, 1000 * request.rules / (confirmed - asked));
    }

    @Override
    public Verdict judge(Trials trials) {
        return Target.atLeast(request.minRulesPerSecond, Metric.FORWARDING_RATE, Finding.TOO_SLOW)
                .judge(trials, "The switch puts %s rules a second into force");
    }

    @Override
    public Axis axis() {
        return new Axis("rule", 1);
    }

    @Override
    public int seconds() {
        return 1;
    }
}
