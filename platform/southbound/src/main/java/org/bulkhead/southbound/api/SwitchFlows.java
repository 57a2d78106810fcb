package org.bulkhead.southbound.api;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.IndexTableId;

/** An app's desired flows on one switch, and the changes that the switch has not confirmed yet. */
@RequiredArgsConstructor
final class SwitchFlows {
    private static final int MAX_BATCH = 500;
    /**
     * ONOS announces a switch a moment before it has the master's role on it, and silently drops what is sent in between.
     * So until a switch has answered, a batch is sent again after this time, which doubles.
     */
    private static final long FIRST_RESEND_MILLIS = 200;

    private static final long RETRY_MILLIS = 1_000;
    private static final long FULL_MILLIS = 10_000;
    /** ONOS reports a failure without its cause. The switch's own error, which has it, comes on another thread. */
    private static final long CAUSE_MILLIS = 100;

    final List<Runnable> waiting = new ArrayList<>();
    private final DeviceId device;
    private final CookieIndex desired = new CookieIndex();
    private final Set<DesiredFlow> toAdd = new LinkedHashSet<>();
    private final Set<FlowRule> toRemove = new LinkedHashSet<>();
    private final List<DesiredFlow> failed = new ArrayList<>();
    private boolean connected;
    private boolean disowned;
    private Batch inFlight;
    private boolean deferred;
    private long lastSent;
    /** 0 once the switch has answered. */
    private long resendMillis;

    private long notBefore;
    private long failedSince;
    private int heldWhenFull;
    private long fullUntil;

    int size() {
        return desired.size();
    }

    boolean isDesired(long cookie) {
        return desired.has(cookie);
    }

    /** How many of these rules are for this switch and would replace none. */
    long countNew(Collection<FlowRule> rules) {
        return rules.stream()
                .filter(rule ->
                        rule.deviceId().equals(device) && desired.find(rule).isEmpty())
                .count();
    }

    int provenCapacity(long now) {
        return now < fullUntil ? heldWhenFull : Integer.MAX_VALUE;
    }

    void add(DesiredFlow entry) {
        FlowRule rule = entry.rule();
        entry.held = forget(rule).filter(replaced -> replaced.held).isPresent();
        desired.add(entry);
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

    /** An owner hears nothing more of a confirmed flow that is sent again, unless the switch refuses it. */
    void resendUnless(Predicate<FlowRule> isStored) {
        desired.all()
                .filter(entry -> entry.isConfirmed() && !isStored.test(entry.rule()))
                .forEach(toAdd::add);
    }

    void setConnected(boolean nowConnected) {
        connected = nowConnected;
        expectLoss();
        notBefore = 0;
        disowned = false;
        if (!connected && inFlight != null) {
            finish(inFlight, Set.copyOf(inFlight.rules));
        }
    }

    void expectLoss() {
        resendMillis = FIRST_RESEND_MILLIS;
    }

    void notifyIfSettled() {
        if (!waiting.isEmpty()
                && failed.isEmpty()
                && (!connected || inFlight == null && toAdd.isEmpty() && toRemove.isEmpty())) {
            List<Runnable> due = List.copyOf(waiting);
            waiting.clear();
            due.forEach(Runnable::run);
        }
    }

    /** Whether additions were ready when the last batch left, but had to let removals go first. */
    boolean hasDeferredAdditions() {
        return deferred;
    }

    /** Whether there was a batch to send. */
    boolean sendNext(FlowWriter writer, long now, Runnable whenDone) {
        if (!connected) {
            toAdd.removeIf(DesiredFlow::isConfirmed);
            refuse(List.copyOf(toAdd), device + " is not connected");
            disowned = disowned || toRemove.isEmpty() || writer.disown(device, toRemove);
            return false;
        }
        if (inFlight != null || toAdd.isEmpty() && (toRemove.isEmpty() || now < notBefore)) {
            return false;
        }
        // Removals go first: they end access, and they make room.
        boolean add = toRemove.isEmpty() || now < notBefore;
        deferred = !add && !toAdd.isEmpty();
        Batch batch = add ? new Batch(take(toAdd), List.of()) : new Batch(List.of(), take(toRemove));
        inFlight = batch;
        lastSent = now;
        writer.send(batch.rules, add, failures -> {
            resendMillis = batch == inFlight ? 0 : resendMillis;
            finish(batch, failures);
            whenDone.run();
        });
        return true;
    }

    void checkDeadlines(long now, long timeoutMillis) {
        if (inFlight != null && resendMillis > 0 && resendMillis < timeoutMillis && now - lastSent > resendMillis) {
            resendMillis *= 2;
            inFlight.additions.stream().filter(desired::contains).forEach(toAdd::add);
            inFlight.removals.stream()
                    .filter(rule -> desired.find(rule).isEmpty())
                    .forEach(toRemove::add);
            inFlight = null;
        } else if (inFlight != null && now - lastSent > timeoutMillis) {
            finish(inFlight, Set.copyOf(inFlight.rules));
        }
        if (!failed.isEmpty() && failedSince == 0) {
            failedSince = now;
        } else if (!failed.isEmpty() && now - failedSince >= CAUSE_MILLIS) {
            List<DesiredFlow> unexplained = List.copyOf(failed);
            failed.clear();
            failedSince = 0;
            fail(unexplained, owner -> owner.unanswered(device + " did not confirm a rule"));
        }
    }

    void rejected(long cookie, boolean tableFull, long now) {
        List<DesiredFlow> entries = desired.withCookie(cookie);
        entries.forEach(entry -> entry.held = false);
        // A later table that is full says nothing of the first, which can still take exact flows.
        boolean inFirstTable =
                entries.stream().anyMatch(entry -> entry.rule().table().equals(IndexTableId.of(FlowTable.INGRESS.id)));
        if (tableFull && inFirstTable && now >= fullUntil) {
            heldWhenFull = desired.countHeld();
            fullUntil = now + FULL_MILLIS;
        }
        refuse(entries, tableFull ? "the table of " + device + " is full (TABLE_FULL)" : device + " rejected a rule");
    }

    private void finish(Batch batch, Set<FlowRule> failures) {
        if (batch != inFlight) {
            return;
        }
        inFlight = null;
        for (FlowRule rule : batch.removals) {
            if (failures.contains(rule) && desired.find(rule).isEmpty()) {
                toRemove.add(rule);
                notBefore = lastSent + RETRY_MILLIS;
            }
        }
        for (DesiredFlow entry : batch.additions) {
            if (!entry.isConfirmed() && failures.contains(entry.rule())) {
                failed.add(entry);
            } else if (desired.contains(entry)) {
                entry.confirm();
            }
        }
    }

    private void refuse(List<DesiredFlow> entries, String reason) {
        fail(entries, owner -> owner.refused(reason));
    }

    private void fail(List<DesiredFlow> entries, Consumer<FlowReconciler.Listener> tell) {
        for (DesiredFlow entry : entries) {
            toAdd.remove(entry);
            if (desired.contains(entry)) {
                entry.owner.fail(tell);
            }
        }
    }

    private Optional<DesiredFlow> forget(FlowRule rule) {
        Optional<DesiredFlow> found = desired.find(rule);
        found.ifPresent(entry -> {
            desired.remove(entry);
            toAdd.remove(entry);
        });
        return found;
    }

    private static <T> List<T> take(Set<T> queue) {
        return ImmutableList.copyOf(Iterators.limit(Iterators.consumingIterator(queue.iterator()), MAX_BATCH));
    }

    private static final class Batch {
        final List<DesiredFlow> additions;
        final List<FlowRule> removals;
        final List<FlowRule> rules;

        Batch(List<DesiredFlow> additions, List<FlowRule> removals) {
            this.additions = additions;
            this.removals = removals;
            this.rules = additions.isEmpty() ? removals : List.copyOf(Lists.transform(additions, DesiredFlow::rule));
        }
    }
}
