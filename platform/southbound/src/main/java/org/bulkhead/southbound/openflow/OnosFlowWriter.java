package org.bulkhead.southbound.openflow;

import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.onoscompat.api.OfflineFlowRemoval;
import org.bulkhead.onoscompat.api.StaleFlowRepair;
import org.bulkhead.southbound.api.FlowWriter;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleOperation;
import org.onosproject.net.flow.FlowRuleOperations;
import org.onosproject.net.flow.FlowRuleOperationsContext;
import org.onosproject.net.flow.FlowRuleService;

/** Sends batches through ONOS's flow service, and answers on the app's loop. */
@RequiredArgsConstructor
final class OnosFlowWriter implements FlowWriter {
    private final FlowRuleService flows;
    private final Executor loop;
    /** Null on a single node. */
    private final StaleFlowRepair standbys;

    @Override
    public void send(List<FlowRule> rules, boolean add, Consumer<Set<FlowRule>> done) {
        FlowRuleOperations.Builder batch = FlowRuleOperations.builder();
        rules.forEach(add ? batch::add : batch::remove);
        flows.apply(batch.build(new FlowRuleOperationsContext() {
            @Override
            public void onSuccess(FlowRuleOperations all) {
                answer(Set.of());
            }

            @Override
            public void onError(FlowRuleOperations failures) {
                Set<FlowRule> named = failures.stages().stream()
                        .flatMap(Set::stream)
                        .map(FlowRuleOperation::rule)
                        .filter(Set.copyOf(rules)::contains)
                        .collect(Collectors.toSet());
                // A failure that names none of the rules, such as a lost barrier, confirms none either.
                answer(named.isEmpty() ? Set.copyOf(rules) : named);
            }

            private void answer(Set<FlowRule> failed) {
                try {
                    // First, so that the standbys hear of a revocation before the operator does.
                    if (standbys != null) {
                        standbys.confirmed(
                                rules.stream()
                                        .filter(rule -> !failed.contains(rule))
                                        .collect(Collectors.toList()),
                                add);
                    }
                } finally {
                    loop.execute(() -> done.accept(failed));
                }
            }
        }));
    }

    /** A cluster would wait for another node to get mere copies, so there it is left to {@code FlowTableMonitor}. */
    @Override
    public boolean disown(DeviceId device, Set<FlowRule> rules) {
        return standbys != null || OfflineFlowRemoval.remove(flows, device, rules);
    }
}
