package org.bulkhead.isolation.onos;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Verification;
import org.bulkhead.isolation.verify.Delivery;
import org.bulkhead.isolation.verify.ReachabilityAnalysis;
import org.bulkhead.isolation.verify.SwitchSnapshot;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.southbound.api.FlowAction;
import org.bulkhead.southbound.api.InstalledFlow;
import org.bulkhead.southbound.api.SwitchTables;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;

/** Asks the switches for their tables, analyses them on the caller's thread, and has the engine check the result. */
@RequiredArgsConstructor
final class FlowTableVerifier {
    /** Long enough for a removal that was under way to have arrived. */
    private static final long SECOND_LOOK_MILLIS = 1_000;

    private static final int READ_SECONDS = 20;

    private final SwitchTables reader;
    private final EngineLoop loop;
    private final ApplicationId app;
    private final Semaphore running = new Semaphore(1);

    Verification verify() {
        if (!running.tryAcquire()) {
            throw ApiException.conflict("another verification is running");
        }
        try {
            Reading first = new Reading();
            if (first.violations.keySet().stream().anyMatch(delivery -> delivery.isAllBy(app))) {
                Uninterruptibles.sleepUninterruptibly(SECOND_LOOK_MILLIS, TimeUnit.MILLISECONDS);
                Set<List<String>> still = new Reading()
                        .violations.keySet().stream()
                                .map(delivery -> delivery.rules)
                                .collect(Collectors.toSet());
                first.violations
                        .keySet()
                        .removeIf(delivery -> delivery.isAllBy(app) && !still.contains(delivery.rules));
            }
            return new Verification(
                    first.rules, first.deliveries, List.copyOf(first.violations.values()), first.unread);
        } finally {
            running.release();
        }
    }

    /** Only switches whose flows use groups are asked for them, since a switch need not have any. */
    private Map<DeviceId, SwitchSnapshot> withGroups(Map<DeviceId, List<InstalledFlow>> tables) {
        Set<DeviceId> users = Maps.filterValues(tables, flows -> flows.stream().anyMatch(InstalledFlow::usesGroups))
                .keySet();
        Map<DeviceId, Map<Integer, List<List<FlowAction>>>> groups =
                SwitchReplies.collect(users, reader::readGroups, READ_SECONDS);
        return Maps.toMap(
                tables.keySet(),
                device -> new SwitchSnapshot(tables.get(device), groups.getOrDefault(device, Map.of())));
    }

    private final class Reading {
        final int rules;
        final int deliveries;
        final List<DeviceId> unread;
        final Map<Delivery, Verification.Violation> violations;

        Reading() {
            Map<DeviceId, List<InstalledFlow>> tables = new HashMap<>(Maps.transformValues(
                    SwitchReplies.collect(reader.switches(), reader::readFlows, READ_SECONDS),
                    dump -> List.copyOf(dump.flows())));
            List<Delivery> found = ReachabilityAnalysis.through(
                    withGroups(tables), loop.call((engine, now) -> engine.deliveries.wiring(now)));
            Set<DeviceId> switches = loop.call((engine, now) -> engine.deliveries.switches());
            rules = tables.values().stream().mapToInt(List::size).sum();
            deliveries = found.size();
            unread = List.copyOf(Sets.difference(switches, tables.keySet()));
            violations = loop.call((engine, now) -> engine.deliveries.violations(found, now));
        }
    }
}
