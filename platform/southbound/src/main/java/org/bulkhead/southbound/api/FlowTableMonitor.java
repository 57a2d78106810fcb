package org.bulkhead.southbound.api;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.runtime.api.Lifecycle;
import org.onosproject.cluster.NodeId;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/**
 * Compares what the switches and ONOS hold with a reconciler's desired flows, and removes the app's other flows from both.
 *
 * <p>ONOS leaves such orphans on a switch if it is set to tolerate unknown flows. It also stores a flow anew that is
 * removed just as a poll reports it, and a cluster keeps those of a node that is gone.
 *
 * <p>A switch's new master may also have a copy of ONOS's store that is seconds old. It would put a flow's earlier actions back,
 * and ignore the removal of one that it lacks. So those flows are sent again.
 */
@Slf4j
@RequiredArgsConstructor
public final class FlowTableMonitor implements SwitchListener {
    /** A little longer than ONOS's own interval, so that no poll is added while ONOS is polling. */
    private static final long POLL_MILLIS = 6_000;
    /** Reading a table costs about as much as filling it did, which is why ONOS stops under load. */
    private static final int MANY_FLOWS = 5_000;

    private static final long LARGE_POLL_MILLIS = 120_000;
    private static final long SWEEP_MILLIS = 1_000;
    /** After a change of master. Its copy can still be replaced by another node's at first. */
    private static final int SWEEPS_WITH_COMPARISON = 3;

    private final SwitchService switches;
    private final SwitchTables tables;
    private final ApplicationId app;
    private final FlowReconciler reconciler;
    private final Executor loop;
    /** Gets the counters of the desired flows, on the loop. */
    private final BiConsumer<DeviceId, List<FlowStats>> counters;

    private final Map<DeviceId, Long> lastReport = new ConcurrentHashMap<>();
    private final Map<DeviceId, NodeId> masters = new HashMap<>();
    private final Set<DeviceId> suspects = ConcurrentHashMap.newKeySet();
    private final Multiset<DeviceId> comparisonsDue = HashMultiset.create();
    private volatile boolean adopting;

    /** While an app works out which of an earlier run's flows it still needs, none of them is removed. */
    public void setAdopting(boolean nowAdopting) {
        adopting = nowAdopting;
        suspects.addAll(tables.switches());
    }

    /** Until {@code running} is closed. From now on, a flow that is not desired is removed. */
    public void start(Lifecycle running) {
        running.own(tables.listen(this));
        Lifecycle.repeat(
                running.thread(app.name().replace("org.bulkhead.", "bulkhead-") + "-orphans"),
                this::sweep,
                SWEEP_MILLIS);
    }

    /** Reads the tables that ONOS has not read lately, as under load. Call it on the loop, about once a second. */
    public void poll(long now) {
        boolean large = reconciler.count() > MANY_FLOWS;
        tables.switches().stream()
                .filter(device -> now - lastReport.getOrDefault(device, 0L) > (large ? LARGE_POLL_MILLIS : POLL_MILLIS))
                .limit(large ? 1 : Long.MAX_VALUE)
                .forEach(device -> {
                    lastReport.put(device, now);
                    tables.requestFlows(device);
                });
    }

    @Override
    public void flowsReported(DeviceId device, FlowDump dump) {
        lastReport.put(device, System.currentTimeMillis());
        List<FlowStats> own = dump.stats().stream()
                .filter(flow -> FlowStats.appOf(flow.cookie) == app.id())
                .collect(Collectors.toList());
        loop.execute(() -> {
            if (own.removeIf(flow -> isOrphan(device, flow.cookie))) {
                dump.delete(cookie -> isOrphan(device, cookie));
                suspects.add(device);
            }
            counters.accept(device, own);
        });
    }

    @Override
    public void flowRejected(DeviceId device, long cookie, boolean tableFull) {
        loop.execute(() -> reconciler.rejected(device, cookie, tableFull, System.currentTimeMillis()));
    }

    private boolean isOrphan(DeviceId device, long cookie) {
        return !adopting && FlowStats.appOf(cookie) == app.id() && !reconciler.isDesired(device, cookie);
    }

    /** Looks over ONOS's record of the switches that have reported an orphan or have a new master. */
    private void sweep() {
        Set<DeviceId> ours = tables.switches();
        switches.masters().forEach((device, master) -> {
            if (!Objects.equals(masters.put(device, master.orElse(null)), master.orElse(null))) {
                suspects.add(device);
                comparisonsDue.setCount(device, SWEEPS_WITH_COMPARISON);
                loop.execute(() -> reconciler.masterChanged(device));
            }
            if (master.isPresent() && ours.contains(device) && suspects.remove(device)) {
                review(device, comparisonsDue.contains(device));
            }
        });
    }

    /** It may wait for storage. */
    public void removeStoredOrphans(DeviceId device) {
        review(device, false);
    }

    private void review(DeviceId device, boolean compare) {
        try {
            List<FlowRule> stored = switches.storedFlows(app, device);
            loop.execute(() -> stored.stream()
                    .filter(rule -> isOrphan(device, rule.id().value()))
                    .forEach(reconciler::remove));
            if (compare) {
                Map<FlowRule, FlowRule> byMatch = new HashMap<>();
                stored.forEach(rule -> byMatch.put(rule, rule));
                loop.execute(() -> reconciler.resendUnless(device, rule -> rule.exactMatch(byMatch.get(rule))));
                if (comparisonsDue.remove(device, 1) > 1) {
                    suspects.add(device);
                } else {
                    lastReport.remove(device); // Only the switch knows of a flow whose removal was ignored.
                }
            }
        } catch (RuntimeException e) {
            log.debug("The flows of {} cannot be read yet: {}", device, e.toString());
            suspects.add(device);
        }
    }
}
