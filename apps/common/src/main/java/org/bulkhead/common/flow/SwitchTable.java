package org.bulkhead.common.flow;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/** The rules that an app wants on one switch, and the changes that have yet to get there. */
final class SwitchTable {
    private static final int MAX_BATCH = 500;
    private static final long DEADLINE_MILLIS = 5_000;
    private static final long RETRY_MILLIS = 1_000;
    private static final long FULL_MILLIS = 10_000;
    /** ONOS reports a failure without its cause. The switch's own error, which has it, comes on another thread. */
    private static final long CAUSE_MILLIS = 100;

    private final DeviceId device;
    private final WantedRules wanted = new WantedRules();
    private final Set<Wanted> toAdd = new LinkedHashSet<>();
    private final Set<FlowRule> toRemove = new LinkedHashSet<>();
    private final List<Wanted> failed = new ArrayList<>();
    private boolean connected;
    private boolean disowned;
    private Batch underWay;
    private boolean overtaken;
    private long lastSent;
    private long notBefore;
    private long failedSince;
    private int heldWhenFull;
    private long fullUntil;

    SwitchTable(DeviceId device) {
        this.device = device;
    }

    int size() {
        return wanted.size();
    }

    boolean wants(long cookie) {
        return wanted.has(cookie);
    }

    /** How many of these rules are for this switch and would replace none. */
    long countNew(Collection<FlowRule> rules) {
        return rules.stream()
                .filter(rule ->
                        rule.deviceId().equals(device) && wanted.find(rule).isEmpty())
                .count();
    }

    int provenCapacity(long now) {
        return now < fullUntil ? heldWhenFull : Integer.MAX_VALUE;
    }

    void add(Wanted entry) {
        FlowRule rule = entry.rule();
        entry.held = forget(rule).filter(replaced -> replaced.held).isPresent();
        wanted.add(entry);
        if (!toRemove.isEmpty()) { // Hashing a rule is slow.
            toRemove.remove(rule);
        }
        toAdd.add(entry);
    }

    void remove(FlowRule rule) {
        forget(rule);
        toRemove.add(rule);
        disowned = false;
    }

    void setConnected(boolean nowConnected) {
        connected = nowConnected;
        notBefore = 0;
        disowned = false;
        if (!connected && underWay != null) {
            finish(underWay, Set.copyOf(underWay.rules));
        }
    }

    /** Whether additions were ready when the last batch left, but had to let removals go first. */
    boolean wasOvertaken() {
        return overtaken;
    }

    /** Whether there was a batch to send. */
    boolean sendNext(RuleInstaller.Southbound southbound, long now, Runnable whenDone) {
        if (!connected) {
            refuse(List.copyOf(toAdd), device + " is not connected");
            disowned = disowned || toRemove.isEmpty() || southbound.disown(device, toRemove);
            return false;
        }
        if (underWay != null || toAdd.isEmpty() && (toRemove.isEmpty() || now < notBefore)) {
            return false;
        }
        // Removals go first: they end access, and they make room.
        boolean add = toRemove.isEmpty() || now < notBefore;
        overtaken = !add && !toAdd.isEmpty();
        Batch batch = add ? new Batch(take(toAdd), List.of()) : new Batch(List.of(), take(toRemove));
        underWay = batch;
        lastSent = now;
        southbound.send(batch.rules, add, failures -> {
            finish(batch, failures);
            whenDone.run();
        });
        return true;
    }

    void checkDeadlines(long now) {
        if (underWay != null && now - lastSent > DEADLINE_MILLIS) {
            finish(underWay, Set.copyOf(underWay.rules));
        }
        if (!failed.isEmpty() && failedSince == 0) {
            failedSince = now;
        } else if (!failed.isEmpty() && now - failedSince >= CAUSE_MILLIS) {
            List<Wanted> unexplained = List.copyOf(failed);
            failed.clear();
            failedSince = 0;
            refuse(unexplained, device + " did not confirm a rule");
        }
    }

    void rejected(long cookie, boolean tableFull, long now) {
        List<Wanted> entries = wanted.withCookie(cookie);
        entries.forEach(entry -> entry.held = false);
        if (tableFull && !entries.isEmpty() && now >= fullUntil) {
            heldWhenFull = wanted.countHeld();
            fullUntil = now + FULL_MILLIS;
        }
        refuse(entries, tableFull ? "the table of " + device + " is full (TABLE_FULL)" : device + " rejected a rule");
    }

    private void finish(Batch batch, Set<FlowRule> failures) {
        if (batch != underWay) {
            return;
        }
        underWay = null;
        for (FlowRule rule : batch.removals) {
            if (failures.contains(rule) && wanted.find(rule).isEmpty()) {
                toRemove.add(rule);
                notBefore = lastSent + RETRY_MILLIS;
            }
        }
        for (Wanted entry : batch.additions) {
            if (failures.contains(entry.rule())) {
                failed.add(entry);
            } else if (wanted.contains(entry)) {
                entry.confirm();
            }
        }
    }

    private void refuse(List<Wanted> entries, String reason) {
        for (Wanted entry : entries) {
            toAdd.remove(entry);
            if (wanted.contains(entry)) {
                entry.installation.refuse(reason);
            }
        }
    }

    private Optional<Wanted> forget(FlowRule rule) {
        Optional<Wanted> found = wanted.find(rule);
        found.ifPresent(entry -> {
            wanted.remove(entry);
            toAdd.remove(entry);
        });
        return found;
    }

    private static <T> List<T> take(Set<T> queue) {
        return ImmutableList.copyOf(Iterators.limit(Iterators.consumingIterator(queue.iterator()), MAX_BATCH));
    }

    private static final class Batch {
        final List<Wanted> additions;
        final List<FlowRule> removals;
        final List<FlowRule> rules;

        Batch(List<Wanted> additions, List<FlowRule> removals) {
            this.additions = additions;
            this.removals = removals;
            this.rules = additions.isEmpty() ? removals : List.copyOf(Lists.transform(additions, Wanted::rule));
        }
    }
}
