package org.bulkhead.qosprobe.experiment;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.qosprobe.analysis.EchoMeasurement;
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
import org.onosproject.net.flow.FlowRule;

/** Adds rules until the switch says that its table is full, and checks that the last of them forward too. */
@RequiredArgsConstructor
final class TableCapacityProcedure implements ExperimentProcedure {
    private static final int BATCH = 250;
    private static final int MOST_SECONDS = 120;

    private final RunPlan request;

    @Override
    public TrialMeasurement trial(Testbed testbed) {
        ProbeTask task = testbed.newTask(MOST_SECONDS + 10, 1000);
        ProbeRules rules = testbed.rules(task);
        testbed.install(rules.echoes());

        double deadline = testbed.now() + 1000.0 * MOST_SECONDS;
        DoubleStream.Builder rates = DoubleStream.builder();
        List<FlowRule> offered = Lists.newArrayList(rules.stream(0, QosAction.NONE));
        testbed.install(offered);
        boolean full = false;
        for (int first = 1; !full && first < request.rules && testbed.now() < deadline; first += BATCH) {
            List<FlowRule> batch = IntStream.range(first, Math.min(first + BATCH, request.rules))
                    .mapToObj(i -> rules.stream(i, QosAction.NONE))
                    .collect(Collectors.toList());
            double asked = testbed.now();
            Testbed.Confirmation answer = testbed.offer(batch);
            if (!answer.refused.isEmpty() && !answer.tableFull) {
                throw new TrialAbortedException(
                        ProbeFinding.RULE_REFUSED, "The switch refused a rule, but not for a full table.");
            }
            full = answer.tableFull;
            rates.add(1000.0 * batch.size() / (answer.time - asked));
            offered.addAll(batch);
        }
        List<Long> cookies = testbed.readTable();
        int held = cookies.size();
        if (!full) {
            throw new TrialAbortedException(
                    ProbeFinding.NEVER_FULL, "The table held %,d rules, and had not refused one.", held);
        }
        Set<Long> present = Set.copyOf(cookies);
        int[] taken = IntStream.range(0, offered.size())
                .filter(i -> i == 0 || present.contains(offered.get(i).id().value()))
                .toArray();
        IntStream.of(0, taken[taken.length / 2], taken[taken.length - 1])
                .distinct()
                .forEach(number -> ForwardingCheck.addControl(task, number));
        testbed.start(task);
        List<EchoMeasurement> streams = testbed.collect().streams;
        ForwardingCheck.requirePath(streams.get(0));
        streams.forEach(ForwardingCheck::firstForwarded);
        return new TrialMeasurement()
                .with(ProbeMetric.RULES_HELD, held)
                .with(SeriesType.INSTALLATION, "each batch", rates.build().toArray());
    }

    @Override
    public ProbeVerdict evaluate(TrialStatistics trials) {
        return MetricThreshold.atLeast(request.minRules, ProbeMetric.RULES_HELD, ProbeFinding.TOO_SMALL)
                .evaluate(trials, "The table holds %s rules");
    }

    @Override
    public SeriesAxis axis() {
        return SeriesAxis.of("rules added", BATCH);
    }

    @Override
    public int seconds() {
        return 20;
    }
}
