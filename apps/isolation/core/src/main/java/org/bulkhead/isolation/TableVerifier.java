package org.bulkhead.isolation;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.bulkhead.common.Problem;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.onos.Channels;
import org.bulkhead.common.onos.TableWatcher;
import org.bulkhead.isolation.model.Verification;
import org.bulkhead.isolation.verify.Action;
import org.bulkhead.isolation.verify.Delivery;
import org.bulkhead.isolation.verify.HeldRule;
import org.bulkhead.isolation.verify.HeldSwitch;
import org.bulkhead.isolation.verify.Walk;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.openflow.controller.Dpid;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFGroupDescStatsReply;

/** Asks the switches for their tables, walks them on the caller's thread, and has the engine judge the result. */
final class TableVerifier {
    private static final int PATIENCE_SECONDS = 20;
    /** Long enough for a removal that was under way to have arrived. */
    private static final long SECOND_LOOK_MILLIS = 1_000;

    private final Channels channels;
    private final EngineThread thread;
    private final ApplicationId app;
    private final Semaphore running = new Semaphore(1);

    TableVerifier(Channels channels, EngineThread thread, ApplicationId app) {
        this.channels = channels;
        this.thread = thread;
        this.app = app;
    }

    Verification verify() {
        if (!running.tryAcquire()) {
            throw Problem.conflict("another verification is running");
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

    private Map<DeviceId, List<HeldRule>> readTables() {
        Map<Dpid, OFFlowStatsReply> replies = ask(
                Sets.newHashSet(channels.switches()),
                dpid -> TableWatcher.askForTable(channels, dpid),
                OFFlowStatsReply.class);
        Map<DeviceId, List<HeldRule>> tables = new HashMap<>();
        replies.forEach((dpid, reply) -> {
            DeviceId device = DeviceId.deviceId(Dpid.uri(dpid));
            tables.put(
                    device, List.copyOf(Lists.transform(reply.getEntries(), entry -> HeldRules.read(device, entry))));
        });
        return tables;
    }

    /** Only switches whose rules use groups are asked for them, since a switch need not have any. */
    private Map<DeviceId, HeldSwitch> withGroups(Map<DeviceId, List<HeldRule>> tables) {
        Map<Dpid, OFGroupDescStatsReply> replies = ask(
                tables.keySet().stream()
                        .filter(device -> tables.get(device).stream().anyMatch(HeldRule::usesGroups))
                        .map(device -> Dpid.dpid(device.uri()))
                        .collect(Collectors.toSet()),
                dpid -> channels.send(
                        dpid, factory -> factory.buildGroupDescStatsRequest().build()),
                OFGroupDescStatsReply.class);
        Map<DeviceId, HeldSwitch> switches = new HashMap<>();
        tables.forEach((device, rules) -> {
            Map<Integer, List<List<Action>>> groups = new HashMap<>();
            OFGroupDescStatsReply reply = replies.get(Dpid.dpid(device.uri()));
            if (reply != null) {
                reply.getEntries()
                        .forEach(group -> groups.put(group.getGroup().getGroupNumber(), HeldRules.read(group)));
            }
            switches.put(device, new HeldSwitch(rules, groups));
        });
        return switches;
    }

    /** The replies that come in time. A reply to anyone's request will do, as all are for everything. */
    private <R> Map<Dpid, R> ask(Set<Dpid> switches, Consumer<Dpid> request, Class<R> type) {
        Map<Dpid, R> replies = new ConcurrentHashMap<>();
        Semaphore answers = new Semaphore(0);
        AutoCloseable listening = channels.listen((dpid, message) -> {
            if (type.isInstance(message)
                    && switches.contains(dpid)
                    && replies.putIfAbsent(dpid, type.cast(message)) == null) {
                answers.release();
            }
        });
        try {
            switches.forEach(request);
            answers.tryAcquire(switches.size(), PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            Teardown.quietly(listening);
        }
        return Map.copyOf(replies);
    }

    private final class Reading {
        final int rules;
        final int deliveries;
        final List<DeviceId> unread;
        final Map<Delivery, Verification.Violation> violations;

        Reading() {
            Map<DeviceId, List<HeldRule>> tables = readTables();
            List<Delivery> found = Walk.through(
                    withGroups(tables),
                    thread.call((engine, now) -> engine.verifier().wiring(now)));
            Set<DeviceId> switches =
                    thread.call((engine, now) -> engine.verifier().switches());
            rules = tables.values().stream().mapToInt(List::size).sum();
            deliveries = found.size();
            unread = List.copyOf(Sets.difference(switches, tables.keySet()));
            violations = thread.call((engine, now) -> engine.verifier().violations(found, now));
        }
    }
}
