package org.bulkhead.qosprobe.experiment;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.qosprobe.analysis.Echoes;
import org.bulkhead.qosprobe.analysis.Finding;
import org.bulkhead.qosprobe.analysis.Metric;
import org.bulkhead.qosprobe.analysis.Quantity;
import org.bulkhead.qosprobe.analysis.Target;
import org.bulkhead.qosprobe.analysis.Trial;
import org.bulkhead.qosprobe.analysis.Trials;
import org.bulkhead.qosprobe.analysis.Verdict;
import org.bulkhead.qosprobe.plan.Marking;
import org.bulkhead.qosprobe.plan.Request;
import org.bulkhead.qosprobe.plan.Rules;
import org.bulkhead.qosprobe.plan.Task;
import org.onosproject.net.flow.FlowRule;

/** Adds rules until the switch says that its table is full, and checks that the last of them forward too. */
@RequiredArgsConstructor
final class TableCapacity implements Procedure {
    private static final int BATCH = 250;
    private static final int MOST_SECONDS = 120;

    private final Request request;

    @Override
    public Trial trial(Rig rig) {
        Task task = rig.newTask(MOST_SECONDS + 10, 1000);
        Rules rules = rig.rules(task);
        rig.install(rules.echoes());

        double deadline = rig.now() + 1000.0 * MOST_SECONDS;
        DoubleStream.Builder rates = DoubleStream.builder();
        List<FlowRule> offered = Lists.newArrayList(rules.stream(0, Marking.NONE));
        rig.install(offered);
        boolean full = false;
        for (int first = 1; !full && first < request.rules && rig.now() < deadline; first += BATCH) {
            List<FlowRule> batch = IntStream.range(first, Math.min(first + BATCH, request.rules))
                    .mapToObj(i -> rules.stream(i, Marking.NONE))
                    .collect(Collectors.toList());
            double asked = rig.now();
            Rig.Confirmation answer = rig.offer(batch);
            if (!answer.refused.isEmpty() && !answer.tableFull) {
                throw Finding.RULE_REFUSED
                        .because("The switch refused a rule, but not for a full table.")
                        .stop();
            }
            full = answer.tableFull;
            rates.add(1000.0 * batch.size() / (answer.time - asked));
            offered.addAll(batch);
        }
        List<Long> cookies = rig.readTable();
        int held = cookies.size();
        if (!full) {
            throw Finding.NEVER_FULL
                    .because("The table held %,d rules, and had not refused one.", held)
                    .stop();
        }
        Set<Long> present = Set.copyOf(cookies);
        int[] taken = IntStream.range(0, offered.size())
                .filter(i -> i == 0 || present.contains(offered.get(i).id().value()))
                .toArray();
        IntStream.of(0, taken[taken.length / 2], taken[taken.length - 1])
                .distinct()
                .forEach(number -> Knocking.addControl(task, number));
        rig.start(task);
        List<Echoes> streams = rig.collect().streams;
        Knocking.requirePath(streams.get(0));
        streams.forEach(Knocking::opened);
        return new Trial()
                .with(Metric.RULES_HELD, held)
                .with(Quantity.INSTALLATION, "each batch", rates.build().toArray());
    }

    @Override
    public Verdict judge(Trials trials) {
        return Target.atLeast(request.minRules, Metric.RULES_HELD, Finding.TOO_SMALL)
                .judge(trials, "The table holds %s rules");
    }

    @Override
    public Axis axis() {
        return new Axis("rules added", BATCH);
    }

    @Override
    public int seconds() {
        return 20;
    }
}
