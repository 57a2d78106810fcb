package org.bulkhead.runtime.api;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import lombok.extern.slf4j.Slf4j;

/**
 * Notices when one thread has met an {@link Error} or finishes no more tasks.
 *
 * <p>It counts its own checks instead of reading a clock, so a pause of the whole JVM is not held against the thread.
 */
@Slf4j
public final class Watchdog {
    private static final Set<Watchdog> WATCHING = ConcurrentHashMap.newKeySet();
    private static final AtomicLong FAILURES = new AtomicLong();
    private static final ScheduledThreadPoolExecutor TIMER = new ScheduledThreadPoolExecutor(
            1, new ThreadFactoryBuilder().setNameFormat("bulkhead-watchdog").build());

    static {
        // So that the timer's thread ends with the last one that it watches.
        TIMER.setRemoveOnCancelPolicy(true);
        TIMER.setKeepAliveTime(1, TimeUnit.SECONDS);
        TIMER.allowCoreThreadTimeOut(true);
    }

    private final String name;
    private final Executor thread;
    private final LongSupplier finishedTasks;
    private final long limitSeconds;
    private final Runnable onFault;
    private volatile String fault;
    private Future<?> checks;
    private long finished = -1;
    private long silentSeconds;

    Watchdog(String name, Executor thread, LongSupplier finishedTasks, Duration limit, Runnable onFault) {
        this.name = name;
        this.thread = thread;
        this.finishedTasks = finishedTasks;
        this.limitSeconds = limit.toSeconds();
        this.onFault = onFault;
    }

    /** Of all threads that have failed and are not yet replaced. */
    public static List<String> faults() {
        return WATCHING.stream().flatMap(each -> each.fault().stream()).sorted().collect(Collectors.toList());
    }

    /** How many threads have failed since this bundle was loaded. */
    public static long failures() {
        return FAILURES.get();
    }

    void start() {
        WATCHING.add(this);
        checks = TIMER.scheduleWithFixedDelay(this::checkSafely, 1, 1, TimeUnit.SECONDS);
    }

    void stop() {
        checks.cancel(false);
        WATCHING.remove(this);
    }

    Optional<String> fault() {
        return Optional.ofNullable(fault);
    }

    void died(Throwable cause) {
        if (fail("has died of " + cause)) {
            log.error("The thread {}", fault, cause);
        }
    }

    /** Stands for one second. */
    synchronized void check() {
        long now = finishedTasks.getAsLong();
        if (now != finished) {
            finished = now;
            silentSeconds = 0;
            thread.execute(() -> {}); // An idle thread needs something to finish.
        } else if (++silentSeconds >= limitSeconds && fail("has been stuck for " + limitSeconds + " s")) {
            log.error("The thread {}", fault);
        }
    }

    private void checkSafely() {
        try {
            check();
        } catch (RuntimeException | Error e) {
            finished = -1;
            log.debug("{} could not be checked", name, e);
        }
    }

    private synchronized boolean fail(String how) {
        if (fault != null) {
            return false;
        }
        fault = name + " " + how;
        FAILURES.incrementAndGet();
        onFault.run();
        return true;
    }
}
