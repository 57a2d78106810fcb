package org.bulkhead.onoscompat.api;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleOperation;
import org.onosproject.net.flow.FlowRuleOperations;
import org.onosproject.net.flow.FlowRuleOperationsContext;
import org.onosproject.net.flow.FlowRuleService;

/** Sends batches through ONOS's flow service. */
@RequiredArgsConstructor
public final class OnosFlowSender implements FlowSender {
    private final FlowRuleService flows;

    @Override
    public void send(List<FlowRule> rules, boolean add, Consumer<Set<FlowRule>> done) {
        FlowRuleOperations.Builder batch = FlowRuleOperations.builder();
        rules.forEach(add ? batch::add : batch::remove);
        flows.apply(batch.build(new FlowRuleOperationsContext() {
            @Override
            public void onSuccess(FlowRuleOperations all) {
                done.accept(Set.of());
            }

            @Override
            public void onError(FlowRuleOperations failures) {
                Set<FlowRule> named = failures.stages().stream()
                        .flatMap(Set::stream)
                        .map(FlowRuleOperation::rule)
                        .filter(Set.copyOf(rules)::contains)
                        .collect(Collectors.toSet());
                // A failure that names none of the rules, such as a lost barrier, confirms none either.
                done.accept(named.isEmpty() ? Set.copyOf(rules) : named);
            }
        }));
    }
}
