package org.bulkhead.common.flow;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/**
 * Gets an app's rules onto the switches and off them again, and counts them.
 *
 * <p>ONOS may reorder separate requests, which would let an addition overtake the removal that followed it, and it
 * forgets a removal for a switch that is away. So each switch has one batch under way at a time, and a removal stays
 * queued until the switch has confirmed it. A slow switch delays only its own rules.
 *
 * <p>Not thread-safe: all calls and callbacks belong on the app's event loop.
 */
public final class RuleInstaller {
    /** Sends one batch to one switch, and later reports the rules that failed. */
    public interface Southbound {
        void send(List<FlowRule> rules, boolean add, Consumer<Set<FlowRule>> done);

        /** Keeps rules from being put back on a switch that is away. False if it should be tried again. */
        default boolean disown(DeviceId device, Set<FlowRule> rules) {
            return true;
        }
    }

    /** Hears how a set of rules fared. A refusal may also follow success, as when a switch restarts smaller. */
    public interface Listener {
        void installed();

        void refused(String reason);
    }

    private final Southbound southbound;
    private final Map<DeviceId, SwitchTable> tables = new HashMap<>();
    private final Set<SwitchTable> changed = new LinkedHashSet<>();
    private final Set<SwitchTable> overtaken = new LinkedHashSet<>();
    private final Map<DeviceId, Integer> measured = new HashMap<>();
    private int capacity = Integer.MAX_VALUE;
    private long batchesSent;

    public RuleInstaller(Southbound southbound) {
        this.southbound = southbound;
    }

    /** The most rules that the app may have on one switch. */
    public void setCapacity(int rules) {
        capacity = rules;
    }

    /** What a switch was measured to hold, which counts while no capacity is set. */
    public void setMeasuredCapacity(DeviceId device, OptionalInt rules) {
        measured.compute(device, (same, old) -> rules.isPresent() ? (Integer) rules.getAsInt() : null);
    }

    /** Why these rules do not fit, if they do not. One that replaces an installed rule needs no room. */
    public Optional<String> lackOfRoom(Collection<FlowRule> rules, long now) {
        for (FlowRule rule : rules) {
            DeviceId device = rule.deviceId();
            int room = capacity(device, now) - count(device);
            if (room < rules.size() && room < table(device).countNew(rules)) {
                return Optional.of("the table of " + device + " is full");
            }
        }
        return Optional.empty();
    }

    /** Adds the rules, or replaces those with the same match. After a refusal the caller must remove them all. */
    public void install(Collection<FlowRule> rules, Listener listener) {
        List<FlowRule> list = List.copyOf(rules);
        install(list, list::get, listener);
    }

    /** The same for a caller with very many rules. Once confirmed they are not kept, but asked for by their index. */
    public void install(List<FlowRule> rules, IntFunction<FlowRule> again, Listener listener) {
        Installation installation = new Installation(rules.size(), again, listener);
        for (int i = 0; i < rules.size(); i++) {
            changing(rules.get(i).deviceId()).add(new Wanted(rules.get(i), installation, i));
        }
    }

    public void remove(Collection<FlowRule> rules) {
        rules.forEach(rule -> changing(rule.deviceId()).remove(rule));
    }

    /** Sends what is due. Call it after each event, so that all of an event's changes share a batch. */
    public void flush(long now) {
        while (!changed.isEmpty()) {
            sendNext(changed.iterator().next(), now);
        }
    }

    /** For a caller that flushes only now and then: sends the additions that the last flush held back for removals. */
    public void flushOvertaken(long now) {
        while (!overtaken.isEmpty()) {
            sendNext(overtaken.iterator().next(), now);
        }
    }

    public long batchesSent() {
        return batchesSent;
    }

    /** Gives up on batches that went unanswered. Call it several times a second. */
    public void tick(long now) {
        changed.addAll(tables.values());
        new ArrayList<>(tables.values()).forEach(table -> table.checkDeadlines(now));
    }

    public void setConnected(DeviceId device, boolean connected) {
        changing(device).setConnected(connected);
    }

    /** The switch sent an error about the rule with this cookie. */
    public void rejected(DeviceId device, long cookie, boolean tableFull, long now) {
        table(device).rejected(cookie, tableFull, now);
    }

    /** Whether a rule that a switch reports with this cookie should be there. */
    public boolean wants(DeviceId device, long cookie) {
        return table(device).wants(cookie);
    }

    public int count() {
        return tables.values().stream().mapToInt(SwitchTable::size).sum();
    }

    public int count(DeviceId device) {
        return table(device).size();
    }

    /** The set or measured capacity or, for a while after TABLE_FULL, what the switch proved to hold. */
    public int capacity(DeviceId device, long now) {
        int known = capacity == Integer.MAX_VALUE ? measured.getOrDefault(device, Integer.MAX_VALUE) : capacity;
        return Math.min(known, table(device).provenCapacity(now));
    }

    private void sendNext(SwitchTable table, long now) {
        changed.remove(table);
        overtaken.remove(table);
        batchesSent += table.sendNext(southbound, now, () -> answered(table)) ? 1 : 0;
    }

    private void answered(SwitchTable table) {
        changed.add(table);
        if (table.wasOvertaken()) {
            overtaken.add(table);
        }
    }

    private SwitchTable table(DeviceId device) {
        return tables.computeIfAbsent(device, SwitchTable::new);
    }

    private SwitchTable changing(DeviceId device) {
        SwitchTable table = table(device);
        changed.add(table);
        return table;
    }
}
