package org.bulkhead.runtime.api;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import lombok.extern.slf4j.Slf4j;

/**
 * One thread for work that may wait, under a {@link Watchdog}. The JDK's executor would hide a task's {@link Error} in
 * its future, and never repeat a task that has thrown.
 */
@Slf4j
final class WorkerThread extends ScheduledThreadPoolExecutor implements ThreadOwner {
    private static final double LOGS_A_SECOND = 1.0 / 60;

    final Watchdog watchdog;

    private final String name;

    WorkerThread(String name, Duration limit) {
        super(1, new ThreadFactoryBuilder().setNameFormat(name).build());
        this.name = name;
        watchdog = new Watchdog(name, this, this::getCompletedTaskCount, limit, () -> {});
        watchdog.start();
    }

    /** `execute` and `submit` lead here too. */
    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        Callable<V> watched = () -> {
            try {
                return task.call();
            } catch (Error e) {
                watchdog.died(e);
                throw e;
            }
        };
        return super.schedule(watched, delay, unit);
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return schedule(Executors.callable(task), delay, unit);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long first, long pause, TimeUnit unit) {
        RateLimiter logLimiter = RateLimiter.create(LOGS_A_SECOND);
        Runnable watched = () -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                if (!isShutdown() && logLimiter.tryAcquire()) {
                    log.warn("A task of {} failed, and will be run again", name, e);
                }
            } catch (Error e) {
                watchdog.died(e);
            }
        };
        return super.scheduleWithFixedDelay(watched, first, pause, unit);
    }

    @Override
    public Optional<String> fault() {
        return watchdog.fault();
    }

    /** Lets a sound thread finish its work. */
    @Override
    public void close() {
        watchdog.stop();
        if (fault().isPresent()) {
            shutdownNow();
        } else {
            MoreExecutors.shutdownAndAwaitTermination(this, 10, TimeUnit.SECONDS);
        }
    }
}
