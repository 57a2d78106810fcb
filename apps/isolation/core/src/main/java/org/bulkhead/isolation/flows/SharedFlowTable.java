package org.bulkhead.isolation.flows;

import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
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
class SharedFlowTable {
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
    /** The owners of the lists that plans share, by their keys in those plans. */
    private final Map<Object, Owner> sharedLists = new HashMap<>();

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
        Owner owner = owners.computeIfAbsent(key, Owner::new);
        Set<Entry> before = Sets.newHashSet(owner.entries());
        List<Owner> neededBefore = new ArrayList<>(owner.needs);
        boolean wasOpen = !owner.ingress.isEmpty();
        owner.plannedIngress = List.copyOf(plan.ingress);
        owner.needs = share(plan.shared, owner);
        owner.rest = acquire(plan.rest, owner);
        owner.checkReady();
        owner.ingress = owner.ready || wasOpen && !owner.isRefused() ? acquire(plan.ingress, owner) : List.of();
        owner.backup = acquire(plan.backup, owner);
        owner.entries().forEach(before::remove);
        release(before, owner);
        neededBefore.removeAll(owner.needs);
        unshare(neededBefore, owner);
    }

    void remove(Object key, long time) {
        now = time;
        Owner owner = owners.remove(key);
        if (owner != null) {
            release(owner.entries(), owner);
            unshare(owner.needs, owner);
        }
    }

    /** Whether the switches have confirmed all of a plan but its detours. */
    boolean isInstalled(Object key) {
        Owner owner = owners.get(key);
        return owner != null
                && owner.ready
                && owner.ingress.size() == owner.plannedIngress.size()
                && owner.ingress.stream().allMatch(entry -> entry.installed);
    }

    /** Whether the switches have yet to confirm a plan, and have refused none of it. */
    boolean isPending(Object key) {
        Owner owner = owners.get(key);
        return owner != null
                && !isInstalled(key)
                && !owner.isRefused()
                && owner.ingress.stream().allMatch(entry -> entry.desired != null);
    }

    /** When the counter of one of a plan's ingress flows last moved, or 0. */
    long lastActive(Object key) {
        return owners.get(key).ingress.stream()
                .mapToLong(entry -> entry.lastActive)
                .max()
                .orElse(0);
    }

    /** Without its detours, and the lists that it shares. */
    List<FlowRule> rules(Object key, long time) {
        Owner owner = owners.get(key);
        return Stream.concat(owner.ingress.stream(), owner.rest.stream())
                .map(entry -> entry.flow.toRule(app, time))
                .collect(Collectors.toList());
    }

    /** The flows that an owner has now, without the lists that it shares. */
    Stream<PlannedFlow> flowsOf(Object key) {
        return Stream.ofNullable(owners.get(key))
                .flatMap(owner ->
                        Streams.stream(owner.entries()).map(entry -> entry.flow.withUntil(entry.owners.get(owner))));
    }

    Map<PlannedFlow, PlannedFlow> flowsOn(DeviceId device) {
        return Maps.transformValues(on(device), entry -> entry.flow);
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

    private List<Owner> share(Map<Object, Supplier<List<PlannedFlow>>> lists, Owner user) {
        List<Owner> needed = new ArrayList<>(lists.size());
        lists.forEach((key, flows) -> {
            Owner list = sharedLists.computeIfAbsent(key, Owner::new);
            if (list.users.isEmpty()) {
                list.users = new HashSet<>();
                list.rest = acquire(flows.get(), list);
                list.checkReady();
            }
            list.users.add(user);
            needed.add(list);
        });
        return needed;
    }

    private void unshare(List<Owner> lists, Owner user) {
        for (Owner list : lists) {
            if (list.users.remove(user) && list.users.isEmpty()) {
                release(sharedLists.remove(list.key).rest, list);
            }
        }
    }

    private List<Entry> acquire(List<PlannedFlow> flows, Owner owner) {
        List<Entry> acquired = new ArrayList<>(flows.size());
        for (PlannedFlow flow : flows) {
            Entry entry = on(flow.device).computeIfAbsent(flow, any -> new Entry());
            entry.owners.put(owner, flow.until);
            entry.become(flow);
            acquired.add(entry);
        }
        return acquired;
    }

    private void release(Iterable<Entry> released, Owner owner) {
        for (Entry entry : released) {
            if (entry.owners.remove(owner) == null) {
                continue;
            }
            if (entry.owners.isEmpty()) {
                on(entry.flow.device).remove(entry.flow);
                unsent.remove(entry);
                entry.withdraw();
            } else {
                entry.become(entry.flow);
            }
        }
    }

    private void send(Entry entry) {
        DeviceId device = entry.flow.device;
        if (entry.desired == null && reconciler.count(device) + 1 > TABLE_SHARE * reconciler.capacity(device, now)) {
            entry.retryLater();
            return;
        }
        PlannedFlow flow = entry.flow;
        FlowRule rule = flow.toRule(app, now);
        unsent.remove(entry);
        entry.cookie = rule.id().value();
        entry.sentAt = now;
        entry.installed |= found.containsEntry(device, entry.cookie);
        entry.desired = reconciler.replace(entry.desired, List.of(rule), any -> flow.toRule(app, now), entry);
    }

    private Map<PlannedFlow, Entry> on(DeviceId device) {
        return entries.computeIfAbsent(device, any -> new HashMap<>());
    }

    @RequiredArgsConstructor
    private final class Owner {
        final Object key;
        List<PlannedFlow> plannedIngress = List.of();
        List<Entry> ingress = List.of();
        List<Entry> rest = List.of();
        List<Entry> backup = List.of();
        List<Owner> needs = List.of();
        /** Of a shared list. */
        Set<Owner> users = Set.of();
        /** Whether all that its ingress flows depend on is installed. */
        boolean ready;

        Iterable<Entry> entries() {
            return Iterables.concat(ingress, rest, backup);
        }

        void checkReady() {
            ready = rest.stream().allMatch(entry -> entry.installed)
                    && needs.stream().allMatch(list -> list.ready);
        }

        boolean isRefused() {
            return rest.stream().anyMatch(entry -> entry.desired == null)
                    || needs.stream().anyMatch(list -> !list.ready && list.isRefused());
        }

        void openIfReady() {
            if (ready) {
                return;
            }
            checkReady();
            if (ready) {
                ingress = ingress.isEmpty() ? acquire(plannedIngress, this) : ingress;
                users.forEach(Owner::openIfReady);
            }
        }

        void close() {
            ready = false;
            release(ingress, this);
            ingress = List.of();
            users.forEach(Owner::close);
        }
    }

    private final class Entry implements FlowReconciler.Listener {
        /** Each with the time until which it needs the flow. */
        final Map<Owner, Long> owners = new LinkedHashMap<>(2);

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
            List.copyOf(owners.keySet()).forEach(Owner::openIfReady);
        }

        @Override
        public void refused(String reason) {
            if (!topology.isConnected(flow.device)) {
                unsent.add(this); // It stays desired, since the switch may still be forwarding with it.
                return;
            }
            withdraw();
            retryLater();
            List.copyOf(owners.keySet()).stream()
                    .filter(owner -> owner.rest.contains(this))
                    .forEach(Owner::close);
        }

        @Override
        public void unanswered(String reason) {
            if (installed) {
                retryLater(); // The switch is still forwarding with it.
            } else {
                refused(reason);
            }
        }

        /** Takes these actions, and lasts for as long as any owner needs it. */
        void become(PlannedFlow latest) {
            long until = owners.containsValue(Decision.FOREVER) ? Decision.FOREVER : Collections.max(owners.values());
            PlannedFlow next = latest.withUntil(until);
            if (flow == null || !flow.hasSameEffect(next)) {
                flow = next;
                send(this);
            }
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
