package org.bulkhead.southbound.api;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/**
 * Holds an app's desired flows, and sends each switch the difference. It is the only code that writes an app's flows.
 *
 * <p>ONOS may reorder separate requests, which would let an addition overtake the removal that followed it, and it
 * forgets a removal for a switch that is away. So each switch has one batch under way at a time, and a removal stays
 * queued until the switch has confirmed it. A slow switch delays only its own rules.
 *
 * <p>Not thread-safe: all calls and callbacks belong on the app's event loop.
 */
@RequiredArgsConstructor
public final class FlowReconciler {

    /** Told whether a set of flows was installed. A refusal may also follow success, as when a switch restarts smaller. */
    public interface Listener {
        default void installed() {}

        void refused(String reason);

        /** The switch has neither confirmed nor refused them, as when its master is out of reach. */
        default void unanswered(String reason) {
            refused(reason);
        }
    }

    private final FlowWriter writer;
    private final Map<DeviceId, SwitchFlows> tables = new HashMap<>();
    private final Set<SwitchFlows> changed = new LinkedHashSet<>();
    private final Set<SwitchFlows> deferred = new LinkedHashSet<>();
    private final Map<DeviceId, Integer> measured = new HashMap<>();
    private int capacity = Integer.MAX_VALUE;
    private long timeoutMillis = 5_000;
    private long batchesSent;

    /** The most rules that the app may have on one switch. */
    public void setCapacity(int rules) {
        capacity = rules;
    }

    /** What a switch was measured to hold, which counts while no capacity is set. */
    public void setMeasuredCapacity(DeviceId device, OptionalInt rules) {
        measured.compute(device, (same, old) -> rules.isPresent() ? (Integer) rules.getAsInt() : null);
    }

    /** Why these rules do not fit, if they do not. One that replaces an installed rule needs no room. */
    public Optional<String> checkCapacity(Collection<FlowRule> rules, long now) {
        for (FlowRule rule : rules) {
            DeviceId device = rule.deviceId();
            int room = capacity(device, now) - count(device);
            if (room < rules.size() && room < table(device).countNew(rules)) {
                return Optional.of("the table of " + device + " is full");
            }
        }
        return Optional.empty();
    }

    /** Makes these flows desired in place of an owner's earlier ones, which are null at first. */
    public DesiredFlows replace(DesiredFlows earlier, List<FlowRule> rules, Listener listener) {
        return replace(earlier, rules, rules::get, listener);
    }

    /**
     * The same for an app with very many flows: once confirmed they are not kept, but rebuilt from their index. A flow with
     * an earlier one's match overwrites it on the switch, so that there is no gap.
     */
    public DesiredFlows replace(
            DesiredFlows earlier, List<FlowRule> rules, IntFunction<FlowRule> rebuild, Listener listener) {
        if (earlier != null) {
            earlier.retire().filter(rule -> !rules.contains(rule)).forEach(this::remove);
        }
        DesiredFlows desired = new DesiredFlows(rules.size(), rebuild, listener);
        for (int i = 0; i < rules.size(); i++) {
            changing(rules.get(i).deviceId()).add(new DesiredFlow(rules.get(i), desired, i));
        }
        return desired;
    }

    /** The owner must also call this after a refusal. */
    public void withdraw(DesiredFlows desired) {
        desired.retire().forEach(this::remove);
    }

    void remove(FlowRule rule) {
        changing(rule.deviceId()).remove(rule);
    }

    /** Sends what is due. Call it after each event, so that all of an event's changes share a batch. */
    public void flush(long now) {
        while (!changed.isEmpty()) {
            sendNext(changed.iterator().next(), now);
        }
    }

    /** For a caller that flushes only now and then: sends the additions that the last flush held back for removals. */
    public void flushDeferred(long now) {
        while (!deferred.isEmpty()) {
            sendNext(deferred.iterator().next(), now);
        }
    }

    public long batchesSent() {
        return batchesSent;
    }

    /** Gives up on batches that went unanswered. Call it several times a second. */
    public void tick(long now) {
        changed.addAll(tables.values());
        new ArrayList<>(tables.values()).forEach(table -> table.checkDeadlines(now, timeoutMillis));
    }

    public void setConnected(DeviceId device, boolean connected) {
        changing(device).setConnected(connected);
    }

    /** A batch that was sent while the switch changed hands may be lost. */
    void masterChanged(DeviceId device) {
        changing(device).expectLoss();
    }

    /** Sends the confirmed flows again that ONOS has not stored as they are. */
    void resendUnless(DeviceId device, Predicate<FlowRule> isStored) {
        changing(device).resendUnless(isStored);
    }

    /** Runs the task once the switch has answered every change so far, or is away. */
    public void whenSettled(DeviceId device, Runnable task) {
        changing(device).waiting.add(task);
    }

    /** How long a switch may take over a batch before its flows count as refused. */
    public void setTimeout(long millis) {
        timeoutMillis = millis;
    }

    /** The switch sent an error about the rule with this cookie. */
    public void rejected(DeviceId device, long cookie, boolean tableFull, long now) {
        table(device).rejected(cookie, tableFull, now);
    }

    /** Whether a rule that a switch reports with this cookie should be there. */
    public boolean isDesired(DeviceId device, long cookie) {
        return table(device).isDesired(cookie);
    }

    public int count() {
        return tables.values().stream().mapToInt(SwitchFlows::size).sum();
    }

    public int count(DeviceId device) {
        return table(device).size();
    }

    /** The set or measured capacity or, for a while after TABLE_FULL, what the switch proved to hold. */
    public int capacity(DeviceId device, long now) {
        int known = capacity == Integer.MAX_VALUE ? measured.getOrDefault(device, Integer.MAX_VALUE) : capacity;
        return Math.min(known, table(device).provenCapacity(now));
    }

    private void sendNext(SwitchFlows table, long now) {
        changed.remove(table);
        deferred.remove(table);
        batchesSent += table.sendNext(writer, now, () -> answered(table)) ? 1 : 0;
        table.notifyIfSettled();
    }

    private void answered(SwitchFlows table) {
        changed.add(table);
        if (table.hasDeferredAdditions()) {
            deferred.add(table);
        }
    }

    private SwitchFlows table(DeviceId device) {
        return tables.computeIfAbsent(device, SwitchFlows::new);
    }

    private SwitchFlows changing(DeviceId device) {
        SwitchFlows table = table(device);
        changed.add(table);
        return table;
    }
}
