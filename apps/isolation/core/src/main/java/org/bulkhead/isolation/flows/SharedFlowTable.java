package org.bulkhead.isolation.flows;

import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.pipeline.FlowPlan;
import org.bulkhead.isolation.pipeline.PlannedFlow;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.southbound.api.DesiredFlows;
import org.bulkhead.southbound.api.FlowReconciler;
import org.bulkhead.southbound.api.FlowStats;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/**
 * Holds the plans of many owners, and keeps each flow desired for as long as one of them has it. A flow that a switch
 * refuses or loses is sent again. Meanwhile its owners have no ingress flows, so their packets go to the controller.
 */
@RequiredArgsConstructor
final class SharedFlowTable {
    private static final long FIRST_RETRY_MILLIS = 1_000;
    private static final long LAST_RETRY_MILLIS = 64_000;
    /** How old a report may be, and how far a timeout may be off. */
    private static final long TOLERANCE_MILLIS = 3_000;

    private static final long RENEW_SECONDS = 600;
    /** The rest of a table is left to connections, which cannot do without their flows. */
    private static final double TABLE_SHARE = 0.75;

    private final ApplicationId app;
    private final FlowReconciler reconciler;
    private final Topology topology;
    private final Map<Object, Owner> owners = new HashMap<>();
    private final Map<DeviceId, Map<PlannedFlow, Entry>> entries = new HashMap<>();
    private final Set<Entry> unsent = new LinkedHashSet<>();
    /** While adopting, the cookies of the flows that each switch already has. */
    private SetMultimap<DeviceId, Long> found = ImmutableSetMultimap.of();

    private long now;

    /** The plans that {@code makePlans} sets count as installed, as far as the switches have their flows. */
    void adopt(SetMultimap<DeviceId, Long> cookies, Runnable makePlans) {
        found = cookies;
        makePlans.run();
        found = ImmutableSetMultimap.of();
    }

    void set(Object key, FlowPlan plan, long time) {
        now = time;
        Owner owner = owners.computeIfAbsent(key, any -> new Owner());
        Set<Entry> before = Sets.newHashSet(Iterables.concat(owner.rest, owner.ingress));
        boolean wasOpen = !owner.ingress.isEmpty();
        owner.plannedIngress = plan.ingress;
        owner.rest = acquire(plan.rest, owner);
        owner.ingress = wasOpen && owner.rest.stream().noneMatch(Entry::isRefused) || owner.isReady()
                ? acquire(plan.ingress, owner)
                : List.of();
        Iterables.concat(owner.rest, owner.ingress).forEach(before::remove);
        release(before, owner);
    }

    void remove(Object key) {
        Owner owner = owners.remove(key);
        if (owner != null) {
            release(Iterables.concat(owner.ingress, owner.rest), owner);
        }
    }

    /** Whether the switches have confirmed all of a plan. */
    boolean isInstalled(Object key) {
        Owner owner = owners.get(key);
        return owner != null
                && owner.isReady()
                && owner.ingress.size() == owner.plannedIngress.size()
                && owner.ingress.stream().allMatch(entry -> entry.installed);
    }

    /** When the counter of one of a plan's ingress flows last moved, or 0. */
    long lastActive(Object key) {
        return owners.get(key).ingress.stream()
                .mapToLong(entry -> entry.lastActive)
                .max()
                .orElse(0);
    }

    List<FlowRule> rules(Object key, long time) {
        Owner owner = owners.get(key);
        return Stream.concat(owner.ingress.stream(), owner.rest.stream())
                .map(entry -> entry.flow.toRule(app, time))
                .collect(Collectors.toList());
    }

    /** Takes all of the app's flows that a switch reports. */
    void onReports(DeviceId device, List<FlowStats> reports, long time) {
        now = time;
        Collection<Entry> expected = on(device).values();
        Map<Long, FlowStats> byCookie = new HashMap<>();
        if (!expected.isEmpty()) {
            reports.forEach(report -> byCookie.put(report.cookie, report));
        }
        for (Entry entry : List.copyOf(expected)) {
            FlowStats report = byCookie.get(entry.cookie);
            if (report != null && report.packets != entry.packets) {
                entry.packets = report.packets;
                entry.lastActive = now;
            }
            if (entry.installed
                    && now - entry.sentAt > TOLERANCE_MILLIS
                    && (report == null || hasWrongTimeout(entry, report))) {
                send(entry);
            }
        }
    }

    void retry(long time) {
        now = time;
        for (Entry entry : List.copyOf(unsent)) {
            if (now >= entry.retryAt && topology.isConnected(entry.flow.device) && unsent.contains(entry)) {
                send(entry);
            }
        }
    }

    /** ONOS puts a lost flow back with its whole timeout. A long permit needs several timeouts in turn. */
    private boolean hasWrongTimeout(Entry entry, FlowStats report) {
        long excess = now + report.secondsLeft * 1000 - entry.flow.until;
        return entry.flow.until != Decision.FOREVER
                && (excess > TOLERANCE_MILLIS || excess < -TOLERANCE_MILLIS && report.secondsLeft < RENEW_SECONDS);
    }

    private List<Entry> acquire(List<PlannedFlow> flows, Owner owner) {
        List<Entry> acquired = new ArrayList<>(flows.size());
        for (PlannedFlow flow : flows) {
            Entry entry = on(flow.device).computeIfAbsent(flow, any -> new Entry());
            entry.owners.add(owner);
            if (entry.flow == null || !entry.flow.hasSameEffect(flow)) {
                entry.flow = flow;
                send(entry);
            }
            acquired.add(entry);
        }
        return acquired;
    }

    private void release(Iterable<Entry> released, Owner owner) {
        for (Entry entry : released) {
            if (entry.owners.remove(owner) && entry.owners.isEmpty()) {
                on(entry.flow.device).remove(entry.flow);
                unsent.remove(entry);
                entry.withdraw();
            }
        }
    }

    private void send(Entry entry) {
        DeviceId device = entry.flow.device;
        if (entry.desired == null && reconciler.count(device) + 1 > TABLE_SHARE * reconciler.capacity(device, now)) {
            entry.retryLater();
            return;
        }
        FlowRule rule = entry.flow.toRule(app, now);
        unsent.remove(entry);
        entry.cookie = rule.id().value();
        entry.sentAt = now;
        entry.installed |= found.containsEntry(device, entry.cookie);
        entry.desired = reconciler.replace(entry.desired, List.of(rule), entry);
    }

    private Map<PlannedFlow, Entry> on(DeviceId device) {
        return entries.computeIfAbsent(device, any -> new HashMap<>());
    }

    private static final class Owner {
        List<PlannedFlow> plannedIngress;
        List<Entry> ingress = List.of();
        List<Entry> rest = List.of();

        boolean isReady() {
            return rest.stream().allMatch(entry -> entry.installed);
        }
    }

    private final class Entry implements FlowReconciler.Listener {
        final Set<Owner> owners = new HashSet<>(2);
        PlannedFlow flow;
        /** Null while it is refused. */
        DesiredFlows desired;

        boolean installed;
        long cookie;
        long sentAt;
        long retryAt;
        long retryMillis = FIRST_RETRY_MILLIS;
        long packets;
        long lastActive;

        @Override
        public void installed() {
            installed = true;
            retryMillis = FIRST_RETRY_MILLIS;
            for (Owner owner : List.copyOf(owners)) {
                if (owner.ingress.isEmpty() && owner.isReady()) {
                    owner.ingress = acquire(owner.plannedIngress, owner);
                }
            }
        }

        @Override
        public void refused(String reason) {
            if (!topology.isConnected(flow.device)) {
                unsent.add(this); // It stays desired, since the switch may still be forwarding with it.
                return;
            }
            withdraw();
            retryLater();
            for (Owner owner : List.copyOf(owners)) {
                if (!owner.ingress.contains(this)) {
                    release(owner.ingress, owner);
                    owner.ingress = List.of();
                }
            }
        }

        boolean isRefused() {
            return desired == null;
        }

        void withdraw() {
            if (desired != null) {
                reconciler.withdraw(desired);
            }
            desired = null;
            installed = false;
        }

        void retryLater() {
            unsent.add(this);
            retryAt = now + retryMillis;
            retryMillis = Math.min(2 * retryMillis, LAST_RETRY_MILLIS);
        }
    }
}
