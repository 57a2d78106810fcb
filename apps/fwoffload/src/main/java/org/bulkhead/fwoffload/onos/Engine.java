package org.bulkhead.fwoffload.onos;

import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ObjLongConsumer;
import org.bulkhead.fwoffload.live.Tracker;
import org.bulkhead.runtime.api.EventLoop;
import org.bulkhead.runtime.api.Supervised;

/** The thread that owns the tracker, and its clock. */
final class Engine implements Supervised {
    private final EventLoop loop = new EventLoop("bulkhead-fwoffload");
    private final long startMillis = System.currentTimeMillis();
    private final long startNanos = System.nanoTime();
    /** Set by {@link #start}, before which nothing may be posted. */
    private Tracker tracker;

    void start(Tracker made) {
        loop.execute(() -> tracker = made);
    }

    /** The time of day, but without jumps, which would pass for dead firewalls or idle connections. */
    long now() {
        return startMillis + (System.nanoTime() - startNanos) / 1_000_000;
    }

    void post(ObjLongConsumer<Tracker> event) {
        loop.execute(() -> event.accept(tracker, now()));
    }

    /** For what may be shed under load. */
    void offer(Object sender, ObjLongConsumer<Tracker> event) {
        loop.offer(sender, () -> event.accept(tracker, now()));
    }

    <T> T call(BiFunction<Tracker, Long, T> command) {
        return loop.call(() -> command.apply(tracker, now()));
    }

    @Override
    public Optional<String> fault() {
        return loop.fault();
    }

    @Override
    public void close() {
        loop.close();
    }
}
