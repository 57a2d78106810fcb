package org.bulkhead.common.onos;

import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.bulkhead.common.flow.RuleInstaller;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleOperation;
import org.onosproject.net.flow.FlowRuleOperations;
import org.onosproject.net.flow.FlowRuleOperationsContext;
import org.onosproject.net.flow.FlowRuleService;

/** Sends an installer's batches through ONOS, and brings the answers back to the app's event loop. */
public final class FlowRuleSouthbound implements RuleInstaller.Southbound {
    private final FlowRuleService flows;
    private final Executor loop;

    public FlowRuleSouthbound(FlowRuleService flows, Executor loop) {
        this.flows = flows;
        this.loop = loop;
    }

    @Override
    public void send(List<FlowRule> rules, boolean add, Consumer<Set<FlowRule>> done) {
        FlowRuleOperations.Builder batch = FlowRuleOperations.builder();
        rules.forEach(add ? batch::add : batch::remove);
        flows.apply(batch.build(new FlowRuleOperationsContext() {
            @Override
            public void onSuccess(FlowRuleOperations all) {
                loop.execute(() -> done.accept(Set.of()));
            }

            @Override
            public void onError(FlowRuleOperations failures) {
                Set<FlowRule> named = failures.stages().stream()
                        .flatMap(Set::stream)
                        .map(FlowRuleOperation::rule)
                        .filter(Set.copyOf(rules)::contains)
                        .collect(Collectors.toSet());
                // A failure that names none of the rules, such as a lost barrier, confirms none either.
                loop.execute(() -> done.accept(named.isEmpty() ? Set.copyOf(rules) : named));
            }
        }));
    }
}
