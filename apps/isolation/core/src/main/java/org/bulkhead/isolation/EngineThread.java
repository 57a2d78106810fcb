package org.bulkhead.isolation;

import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.bulkhead.common.EventLoop;
import org.bulkhead.common.Supervised;
import org.bulkhead.common.cluster.Term;
import org.bulkhead.common.flow.RuleInstaller;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.isolation.engine.Engine;
import org.onosproject.net.ConnectPoint;

/** The only way to the engine: gives it one event at a time with the time of day, and sends the rules it asks for. */
final class EngineThread implements Executor, Supervised {
    interface Event {
        void apply(Engine engine, long now);
    }

    interface Call<T> {
        T apply(Engine engine, long now);
    }

    private final RuleInstaller installer;
    private final Engine engine;
    private final EventLoop loop;
    private final Term term;
    private final ScheduledExecutorService timer;
    private final AtomicBoolean tickQueued = new AtomicBoolean();
    private final Pace pace = new Pace();
    private boolean flushQueued;

    EngineThread(
            Function<Executor, RuleInstaller.Southbound> southbound,
            Term term,
            ScheduledExecutorService timer,
            Function<RuleInstaller, Engine> engines) {
        this.term = term;
        this.timer = timer;
        installer = new RuleInstaller(southbound.apply(this));
        engine = engines.apply(installer);
        loop = new EventLoop("bulkhead-isolation");
    }

    /** For use on this thread alone. */
    RuleInstaller installer() {
        return installer;
    }

    @Override
    public void execute(Runnable task) {
        post((any, now) -> task.run());
    }

    void post(Event event) {
        loop.execute(() -> run(event));
    }

    void offer(ConnectPoint port, Frame frame) {
        loop.offer(port, () -> run((any, now) -> engine.onFrame(port, frame, now)));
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
    }

    private void flushInTime(long now) {
        long wait = pace.millisToWait(now);
        if (wait == 0) {
            flush(now);
            return;
        }
        if (mayWrite()) {
            installer.flushOvertaken(now); // They have had their wait.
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
            long before = installer.batchesSent();
            installer.flush(now);
            pace.sent(installer.batchesSent() - before, now);
        }
    }
}
