package org.bulkhead.isolation.onos;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.bulkhead.isolation.engine.IsolationEngine;
import org.bulkhead.net.api.Frame;
import org.bulkhead.runtime.api.EventLoop;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.ThreadOwner;
import org.bulkhead.southbound.api.BatchPacer;
import org.bulkhead.southbound.api.FlowReconciler;
import org.bulkhead.southbound.api.TopologyListener;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** The only way to the engine: gives it one event at a time with the time of day, and sends the rules it asks for. */
final class EngineLoop implements Executor, ThreadOwner, TopologyListener {
    interface Event {
        void apply(IsolationEngine engine, long now);
    }

    interface Call<T> {
        T apply(IsolationEngine engine, long now);
    }

    /** For use on this thread alone. */
    final FlowReconciler reconciler;

    private final IsolationEngine engine;
    private final EventLoop loop;
    private final LeaderTerm term;
    private final ScheduledExecutorService timer;
    private final AtomicBoolean tickQueued = new AtomicBoolean();
    private final BatchPacer pace = new BatchPacer();
    private final Map<CompletableFuture<Void>, BooleanSupplier> awaited = new HashMap<>();
    private boolean flushQueued;

    EngineLoop(
            Function<Executor, FlowReconciler> reconcilers,
            LeaderTerm term,
            ScheduledExecutorService timer,
            Function<FlowReconciler, IsolationEngine> engines) {
        this.term = term;
        this.timer = timer;
        reconciler = reconcilers.apply(this);
        engine = engines.apply(reconciler);
        loop = new EventLoop("bulkhead-isolation");
    }

    @Override
    public void switchChanged(DeviceId device, boolean connected) {
        post((any, now) -> engine.onSwitch(device, connected, now));
    }

    @Override
    public void portChanged(ConnectPoint port, boolean up) {
        post((any, now) -> engine.onPort(port, up, now));
    }

    @Override
    public void portSpeedChanged(ConnectPoint port, long kbps) {
        execute(() -> engine.onPortSpeed(port, kbps));
    }

    @Override
    public void linkChanged(ConnectPoint from, ConnectPoint to, boolean present) {
        post((any, now) -> engine.onLink(from, to, present, now));
    }

    @Override
    public void execute(Runnable task) {
        post((any, now) -> task.run());
    }

    void post(Event event) {
        loop.execute(() -> run(event));
    }

    void offer(ConnectPoint port, Frame frame, PacketOrigin origin) {
        loop.offer(origin.queueOf(port), () -> run((any, now) -> origin.hand(engine, port, frame, now)));
    }

    void tick() {
        if (tickQueued.compareAndSet(false, true)) {
            post((any, now) -> {
                tickQueued.set(false);
                engine.tick(now);
            });
        }
    }

    /** Its rules leave at once, since it may be a revocation. */
    <T> T call(Call<T> call) {
        return loop.call(() -> {
            long now = System.currentTimeMillis();
            try {
                return call.apply(engine, now);
            } finally {
                flush(now);
            }
        });
    }

    /** Returns when the condition holds after an event, or when the time is up. */
    void await(Call<BooleanSupplier> condition, long millis) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        post((any, now) -> awaited.put(done, condition.apply(engine, now)));
        done.completeOnTimeout(null, millis, TimeUnit.MILLISECONDS).join();
    }

    long shed() {
        return loop.shed();
    }

    @Override
    public Optional<String> fault() {
        return loop.fault();
    }

    @Override
    public void close() {
        post((any, now) -> engine.stop());
        loop.close();
    }

    private void run(Event event) {
        long now = System.currentTimeMillis();
        try {
            event.apply(engine, now);
        } finally {
            flushInTime(now);
        }
        awaited.entrySet()
                .removeIf(each -> each.getKey().isDone()
                        || each.getValue().getAsBoolean() && each.getKey().complete(null));
    }

    private void flushInTime(long now) {
        long wait = pace.millisToWait(now);
        if (wait == 0) {
            flush(now);
            return;
        }
        if (mayWrite()) {
            reconciler.flushDeferred(now); // They have had their wait.
        }
        if (!flushQueued) {
            flushQueued = true;
            timer.schedule(() -> execute(() -> flushQueued = false), wait, TimeUnit.MILLISECONDS);
        }
    }

    /** A stuck thread can come back to life after its successor has started. */
    private boolean mayWrite() {
        return term.isCurrent() && fault().isEmpty();
    }

    private void flush(long now) {
        if (mayWrite()) {
            long before = reconciler.batchesSent();
            reconciler.flush(now);
            pace.sent(reconciler.batchesSent() - before, now);
        }
    }
}
