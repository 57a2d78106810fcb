package org.bulkhead.onoscompat.api;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Range;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.runtime.api.Lifecycle;
import org.onosproject.mastership.MastershipEvent;
import org.onosproject.mastership.MastershipListener;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleOperations;
import org.onosproject.net.flow.FlowRuleOperationsContext;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.FlowRuleStore;
import org.onosproject.store.cluster.messaging.ClusterCommunicationService;
import org.onosproject.store.cluster.messaging.MessageSubject;
import org.onosproject.store.serializers.KryoNamespaces;
import org.onosproject.store.service.Serializer;

/**
 * Keeps a switch's new master from undoing the last changes to its flows, also while no node leads.
 *
 * <p>ONOS copies a switch's flows to the standbys only every 5 s, and a new master enforces its copy at the next poll. So each
 * confirmed batch goes to all nodes at once, and one that becomes a master first applies what its copy lacks.
 */
@Workaround(
        versions = "2.5.0 to 2.7.0",
        test = "test_cluster_failover.py::test_a_new_master_with_an_old_copy_of_the_rules_undoes_no_change")
@RequiredArgsConstructor
@Slf4j
public final class StaleFlowRepair {
    private static final MessageSubject SUBJECT = new MessageSubject("bulkhead-flow-changes-1");
    private static final Serializer SERIALIZER = Serializer.using(KryoNamespaces.API);
    /** The age of a copy and the time that a change of master takes, with room to spare. */
    private static final Duration RETENTION = Duration.ofSeconds(30);

    private static final int MAX_BYTES = 64 << 20;
    /** Between rounds. The pause doubles, and the last round ends before the leader's own comparisons do. */
    private static final long FIRST_PAUSE_MILLIS = 5;

    private static final long LAST_PAUSE_MILLIS = 640;

    /** Its rules stay encoded, because they are hardly ever needed. */
    @RequiredArgsConstructor
    private static final class Batch {
        final DeviceId device;
        final boolean add;
        final long confirmed;
        final byte[] rules;

        static Batch decode(byte[] message) {
            List<?> fields = SERIALIZER.decode(message);
            return new Batch(
                    (DeviceId) fields.get(0), (Boolean) fields.get(1), (Long) fields.get(2), (byte[]) fields.get(3));
        }

        byte[] encode() {
            return SERIALIZER.encode(ImmutableList.of(device, add, confirmed, rules));
        }

        Stream<FlowChange> changes() {
            return SERIALIZER.<List<FlowRule>>decode(rules).stream().map(rule -> new FlowChange(rule, add, confirmed));
        }
    }

    private final ClusterCommunicationService messages;
    private final MastershipService mastership;
    private final FlowRuleService flows;
    /** The service would ask the dead master for the whole table, until the store has heard of the change. */
    private final FlowRuleStore store;

    private final Cache<Long, Batch> recent = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .expireAfterWrite(RETENTION.toMillis(), TimeUnit.MILLISECONDS)
            .maximumWeight(MAX_BYTES)
            .weigher((Long arrival, Batch batch) -> batch.rules.length)
            .build();

    /** The key of the latest batch in {@link #recent}. */
    private volatile long arrivals;

    private ScheduledExecutorService thread;

    /** Until {@code running} is closed. */
    public void start(Lifecycle running) {
        thread = running.thread("bulkhead-stale-flows");
        messages.addSubscriber(SUBJECT, Batch::decode, this::keep, Runnable::run);
        running.own(() -> messages.removeSubscriber(SUBJECT));
        MastershipListener listener = event -> {
            if (event.type() == MastershipEvent.Type.MASTER_CHANGED) {
                thread.execute(() -> repair(event.subject(), new FlowReplay(), 0, FIRST_PAUSE_MILLIS));
            }
        };
        mastership.addListener(listener);
        running.own(() -> mastership.removeListener(listener));
        Lifecycle.repeat(thread, recent::cleanUp, RETENTION.toMillis());
    }

    /** Tells all nodes of rules that one switch has confirmed. It does not wait. */
    public void confirmed(List<FlowRule> rules, boolean add) {
        if (!rules.isEmpty()) {
            byte[] encoded = SERIALIZER.encode(ImmutableList.copyOf(rules));
            Batch batch = new Batch(rules.get(0).deviceId(), add, System.currentTimeMillis(), encoded);
            keep(batch);
            messages.broadcast(batch, SUBJECT, Batch::encode);
        }
    }

    private synchronized void keep(Batch batch) {
        recent.put(arrivals + 1, batch);
        arrivals++;
    }

    private void repair(DeviceId device, FlowReplay replay, long taken, long pause) {
        if (!mastership.isLocalMaster(device)) {
            return;
        }
        long latest = arrivals;
        Runnable nextRound = () -> {
            if (pause <= LAST_PAUSE_MILLIS) {
                thread.schedule(() -> repair(device, replay, latest, 2 * pause), pause, TimeUnit.MILLISECONDS);
            } else if (replay.size() > 0) {
                log.info(
                        "Repeated {} changes to the flows of {}, which this node's copy lacked", replay.size(), device);
            }
        };
        FlowRuleOperations batch = replay.next(
                        changesOf(device, Range.openClosed(taken, latest)),
                        store::getFlowEntry,
                        System.currentTimeMillis())
                .build(new FlowRuleOperationsContext() {
                    @Override
                    public void onSuccess(FlowRuleOperations all) {
                        nextRound.run();
                    }

                    @Override
                    public void onError(FlowRuleOperations failed) {
                        nextRound.run();
                    }
                });
        if (batch.stages().stream().allMatch(Set::isEmpty)) {
            nextRound.run();
        } else {
            flows.apply(batch);
        }
    }

    private Stream<FlowChange> changesOf(DeviceId device, Range<Long> keys) {
        return recent.asMap().entrySet().stream()
                .filter(arrival -> keys.contains(arrival.getKey())
                        && arrival.getValue().device.equals(device))
                .sorted(Map.Entry.comparingByKey())
                .flatMap(arrival -> arrival.getValue().changes());
    }
}
