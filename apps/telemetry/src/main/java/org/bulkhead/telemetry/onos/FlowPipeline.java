package org.bulkhead.telemetry.onos;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.AtomicLongMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.ThreadOwner;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.DeliveredPayload;
import org.bulkhead.telemetry.api.FlowListener;
import org.bulkhead.telemetry.api.TelemetryStatus;
import org.bulkhead.telemetry.api.TelemetryStatus.Loss;
import org.bulkhead.telemetry.history.FlowHistory;
import org.bulkhead.telemetry.merge.FlowMerger;
import org.bulkhead.telemetry.merge.FlowOwners;

/** Merges what any thread observes, and hands the result to the history and to the subscribers once a second. */
public final class FlowPipeline implements ThreadOwner {
    private static final long SWEEP_MILLIS = 1_000;
    private static final int MAX_MERGED = 300_000;

    private final FlowHistory history;
    private final FlowMerger merger;
    private final Lifecycle running = new Lifecycle();
    private final Subscription writer;
    private final List<Subscription> subscribers = new ArrayList<>();
    private final AtomicLongMap<Loss> losses = AtomicLongMap.create();
    private final AtomicLong stored = new AtomicLong();
    private List<AttributedFlow> merged = new ArrayList<>();
    private long observed;
    private volatile String failure;

    public FlowPipeline(FlowHistory history, FlowOwners owners) {
        this.history = history;
        merger = new FlowMerger(owners, this::collect, FlowMerger.MAX_FLOWS);
        running.own(() -> List.copyOf(subscribers).forEach(this::unsubscribe));
        writer = running.own(new Subscription("history", this::store, count -> lose(Loss.HISTORY, count)));
        running.own(() -> handOn(merger::flush));
        ScheduledExecutorService timer = running.thread("bulkhead-telemetry-merge");
        Lifecycle.repeat(timer, () -> handOn(() -> merger.sweep(System.currentTimeMillis())), SWEEP_MILLIS);
        Lifecycle.repeat(running.thread("bulkhead-telemetry-prune"), history::prune, 5 * SWEEP_MILLIS);
    }

    public synchronized void observe(List<FlowRecord> records) {
        long now = System.currentTimeMillis();
        observed += records.size();
        records.forEach(record -> merger.add(record, now));
    }

    public void lose(Loss cause, int count) {
        losses.addAndGet(cause, count);
    }

    public synchronized TelemetryStatus status(List<String> moreWarnings) {
        List<String> warnings = new ArrayList<>(history.warnings());
        Optional.ofNullable(failure).ifPresent(warnings::add);
        warnings.addAll(moreWarnings);
        return new TelemetryStatus(
                observed,
                stored.get(),
                merger.size(),
                history.bytes(),
                Maps.toMap(List.of(Loss.values()), losses::get),
                warnings);
    }

    synchronized void deliver(List<DeliveredPayload> payloads) {
        subscribers.forEach(each -> each.offerPayloads(payloads));
    }

    synchronized AutoCloseable subscribe(String name, FlowListener listener) {
        Subscription subscription = new Subscription(name, listener, count -> lose(Loss.EXPORT, count));
        subscribers.add(subscription);
        return () -> unsubscribe(subscription);
    }

    @Override
    public Optional<String> fault() {
        return running.fault();
    }

    /** Writes and sends what is still waiting. */
    @Override
    public void close() {
        running.close();
    }

    private void unsubscribe(Subscription subscription) {
        synchronized (this) {
            subscribers.remove(subscription);
        }
        subscription.close();
    }

    private void collect(AttributedFlow flow) {
        if (merged.size() < MAX_MERGED) {
            merged.add(flow);
        } else {
            lose(Loss.HISTORY, 1);
        }
    }

    /** The collectors wait for the lock, so the sorting is done without it. */
    private void handOn(Runnable take) {
        List<AttributedFlow> flows;
        synchronized (this) {
            take.run();
            flows = merged;
            merged = new ArrayList<>();
        }
        flows.sort(Comparator.comparingLong(flow -> flow.start));
        writer.offerFlows(flows);
        synchronized (this) {
            subscribers.forEach(each -> each.offerFlows(Collections.unmodifiableList(flows)));
        }
    }

    private void store(List<AttributedFlow> flows) {
        try {
            history.add(flows);
            stored.addAndGet(flows.size());
            failure = null;
        } catch (ApiException e) {
            failure = e.getMessage();
            lose(Loss.HISTORY, flows.size());
        }
    }
}
