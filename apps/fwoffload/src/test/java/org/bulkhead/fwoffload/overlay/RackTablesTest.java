package org.bulkhead.fwoffload.overlay;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.bulkhead.fwoffload.dedicated.DedicatedFabric;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.FlowReconciler;
import org.bulkhead.southbound.api.FlowWriter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.TunnelIdCriterion;

class RackTablesTest {
    private static final DeviceId HOST = DeviceId.deviceId("of:host");
    private static final DeviceId RACK = DeviceId.deviceId("of:rack");

    private final List<String> changes = new ArrayList<>();
    private final Queue<Runnable> answers = new ArrayDeque<>();
    private final DedicatedFabric fabric =
            new DedicatedFabric(new FlowReconciler(new Switches()), new DefaultApplicationId(1, "test"));
    private final RackTables tables = new RackTables(fabric, rack -> 2);
    private long now;

    @BeforeEach
    void connect() {
        fabric.setConnected(HOST, true);
        fabric.setConnected(RACK, true);
    }

    @Test
    void aRackHasItsRuleForLongerThanTheHypervisorAndNeverMoreThanItsBudget() {
        runWith(1, 2);
        runWith(2, 1);

        assertThat(changes).containsExactly("+rack 1", "+host 1", "-host 1", "-rack 1", "+rack 2", "+host 2");
        assertThat(tables.isOffloaded(pair(2))).isTrue();
    }

    @Test
    void aHypervisorThatIsAwayKeepsTheRacksRule() {
        runWith(1);
        fabric.setConnected(HOST, false);
        runWith();
        assertThat(changes).containsExactly("+rack 1", "+host 1");

        fabric.setConnected(HOST, true);
        runWith();
        assertThat(changes).endsWith("-host 1", "-rack 1");
    }

    @Test
    void nothingIsTaggedForARackThatRefuses() {
        fabric.setConnected(RACK, false);
        runWith(1);

        assertThat(changes).isEmpty();
        assertThat(tables.isOffloaded(pair(1))).isFalse();
    }

    private void runWith(int... ranked) {
        for (long end = now + 5_000; now < end; now += 100) {
            Map<WorkloadPair, TunnelOffload> wanted = new LinkedHashMap<>();
            IntStream.of(ranked)
                    .forEach(id -> wanted.put(pair(id), new TunnelOffload(fabric, rules(RACK, id), rules(HOST, id))));
            tables.fill(wanted, now);
            tables.advance(Set.of(HOST), now);
            fabric.reconciler.flush(now);
            Iterables.consumingIterable(answers).forEach(Runnable::run);
        }
    }

    private List<FlowRule> rules(DeviceId device, int id) {
        return List.of(fabric.rule(
                FlowPriority.TUNNEL_OFFLOAD,
                device,
                DedicatedFabric.match().matchTunnelId(id),
                DedicatedFabric.actions()));
    }

    private static WorkloadPair pair(int id) {
        return new WorkloadPair("tenant" + id, List.of("a", "b"));
    }

    private final class Switches implements FlowWriter {
        @Override
        public void send(List<FlowRule> rules, boolean add, Consumer<Set<FlowRule>> done) {
            rules.forEach(rule ->
                    changes.add((add ? "+" : "-") + rule.deviceId().uri().getSchemeSpecificPart() + " "
                            + ((TunnelIdCriterion) rule.selector().getCriterion(Criterion.Type.TUNNEL_ID)).tunnelId()));
            answers.add(() -> done.accept(Set.of()));
        }
    }
}
