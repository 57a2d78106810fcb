package org.bulkhead.fwoffload.onos;

import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.bulkhead.fwoffload.tracking.ConnectionTracker;
import org.bulkhead.fwoffload.tracking.TrackerQueries;
import org.bulkhead.runtime.api.EventLoop;
import org.bulkhead.runtime.api.ThreadOwner;

/** The thread that owns the tracker, and its clock. */
public final class TrackerLoop implements ThreadOwner {
    private final EventLoop loop = new EventLoop("bulkhead-fwoffload");
    private final long startMillis = System.currentTimeMillis();
    private final long startNanos = System.nanoTime();
    /** Set by {@link #start}, before which nothing may be posted. */
    private ConnectionTracker tracker;

    void start(ConnectionTracker made) {
        loop.execute(() -> tracker = made);
    }

    /** The time of day, but without jumps, which would pass for dead firewalls or idle connections. */
    public long now() {
        return startMillis + (System.nanoTime() - startNanos) / 1_000_000;
    }

    void post(ObjLongConsumer<ConnectionTracker> event) {
        loop.execute(() -> event.accept(tracker, now()));
    }

    /** For what may be shed under load. */
    void offer(Object sender, ObjLongConsumer<ConnectionTracker> event) {
        loop.offer(sender, () -> event.accept(tracker, now()));
    }

    <T> T call(BiFunction<ConnectionTracker, Long, T> command) {
        return loop.call(() -> command.apply(tracker, now()));
    }

    <T> T query(Function<TrackerQueries, T> query) {
        return call((same, now) -> query.apply(new TrackerQueries(tracker, now)));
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
