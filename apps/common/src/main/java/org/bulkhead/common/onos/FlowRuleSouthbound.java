package org.bulkhead.common.onos;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.bulkhead.common.flow.RuleInstaller;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleOperation;
import org.onosproject.net.flow.FlowRuleOperations;
import org.onosproject.net.flow.FlowRuleOperationsContext;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.FlowRuleStoreException;
import org.onosproject.net.flow.StoredFlowEntry;

/** Sends an installer's batches through ONOS, and brings the answers back to the app's event loop. */
public final class FlowRuleSouthbound implements RuleInstaller.Southbound {
    private final FlowRuleService flows;
    private final Executor loop;

    public FlowRuleSouthbound(FlowRuleService flows, Executor loop) {
        this.flows = flows;
        this.loop = loop;
    }

    /** On a cluster it disowns nothing: that would wait for another node to get mere copies. See {@link Leftovers}. */
    public static RuleInstaller.Southbound of(FlowRuleService flows, Executor loop, boolean singleNode) {
        FlowRuleSouthbound southbound = new FlowRuleSouthbound(flows, loop);
        return singleNode ? southbound : southbound::send;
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

    @Override
    public boolean disown(DeviceId device, Set<FlowRule> rules) {
        try {
            markAsRemoved(Iterables.filter(flows.getFlowEntries(device), rules::contains));
            return true;
        } catch (FlowRuleStoreException e) {
            return false; // ONOS is between losing the switch and noting that.
        }
    }

    /** Removes all of an app's rules, also from switches that are away. */
    public static void removeAll(FlowRuleService flows, ApplicationId app) {
        markAsRemoved(flows.getFlowEntriesById(app));
        flows.removeFlowRulesById(app);
    }

    /**
     * ONOS refuses a removal for a switch that is away. When the switch returns, ONOS then puts back even a rule that
     * has timed out on it meanwhile. The entries that it hands out are its stored ones, so they are marked directly.
     */
    private static void markAsRemoved(Iterable<FlowEntry> entries) {
        Iterables.filter(entries, StoredFlowEntry.class)
                .forEach(entry -> entry.setState(FlowEntry.FlowEntryState.PENDING_REMOVE));
    }
}
