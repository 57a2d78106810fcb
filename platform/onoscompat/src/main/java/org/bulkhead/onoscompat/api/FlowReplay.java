package org.bulkhead.onoscompat.api;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleOperations;

/** What a switch's new master must repeat, over the rounds of one takeover. */
final class FlowReplay {
    /** A poll that began before they were stored can still undo them, so they are repeated in each round. */
    private final Set<FlowRule> stale = new HashSet<>();

    /** ONOS tells flows apart by their cookies too. A switch does not, so a removal also takes the flow's successor. */
    private final Map<List<Object>, FlowChange> inOnos = new HashMap<>();

    private final Map<FlowRule, FlowChange> onSwitch = new HashMap<>();

    /**
     * Takes the changes that have come since the last round. Of two in one millisecond, the one that came later counts. A flow that
     * the store lacks is left alone, since ONOS leaves it alone too.
     */
    FlowRuleOperations.Builder next(Stream<FlowChange> changes, Function<FlowRule, FlowEntry> store, long now) {
        changes.forEachOrdered(change -> {
            inOnos.merge(List.of(change.rule.id(), change.rule), change, FlowReplay::later);
            onSwitch.merge(change.rule, change, FlowReplay::later);
        });
        inOnos.values().stream()
                .filter(change -> change.isUndoneBy(store.apply(change.rule)))
                .forEach(change -> stale.add(change.rule));
        List<FlowChange> removals = staleOf(inOnos.values(), false);
        List<FlowChange> additions = staleOf(onSwitch.values(), true);
        FlowRuleOperations.Builder batch = FlowRuleOperations.builder();
        removals.forEach(change -> batch.remove(change.rule));
        if (!removals.isEmpty() && !additions.isEmpty()) {
            batch.newStage();
        }
        additions.forEach(change -> batch.add(change.ruleAt(now)));
        return batch;
    }

    int size() {
        return stale.size();
    }

    private static FlowChange later(FlowChange known, FlowChange arrived) {
        return arrived.confirmed >= known.confirmed ? arrived : known;
    }

    private List<FlowChange> staleOf(Collection<FlowChange> changes, boolean add) {
        return changes.stream()
                .filter(change -> change.add == add && stale.contains(change.rule))
                .collect(Collectors.toList());
    }
}
