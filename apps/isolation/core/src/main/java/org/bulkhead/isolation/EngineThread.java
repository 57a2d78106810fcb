package org.bulkhead.isolation;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.bulkhead.common.EventLoop;
import org.bulkhead.common.cluster.Term;
import org.bulkhead.common.flow.RuleInstaller;
import org.bulkhead.common.onos.FlowRuleSouthbound;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.isolation.engine.Engine;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.flow.FlowRuleService;

/** The only way to the engine: gives it one event at a time with the time of day, and sends the rules it asks for. */
final class EngineThread implements Executor, AutoCloseable {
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
    private final AtomicBoolean tickQueued = new AtomicBoolean();

    EngineThread(FlowRuleService flows, Term term, boolean single, Function<RuleInstaller, Engine> engines) {
        this.term = term;
        installer = new RuleInstaller(FlowRuleSouthbound.of(flows, this, single));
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

    <T> T call(Call<T> call) {
        return loop.call(() -> answer(call));
    }

    long shed() {
        return loop.shed();
    }

    @Override
    public void close() {
        post((any, now) -> engine.stop());
        loop.close();
    }

    private void run(Event event) {
        answer((any, now) -> {
            event.apply(engine, now);
            return null;
        });
    }

    private <T> T answer(Call<T> call) {
        long now = System.currentTimeMillis();
        try {
            return call.apply(engine, now);
        } finally {
            if (term.isCurrent()) {
                installer.flush(now);
            }
        }
    }
}
