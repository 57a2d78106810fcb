package org.bulkhead.lab;

import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import lombok.extern.slf4j.Slf4j;
import org.onlab.util.Tools;

/** A provider's own thread. A task that fails is logged, and a repeating one still runs again. */
@Slf4j
final class ProviderThread implements AutoCloseable {

    private final ScheduledExecutorService thread;

    ProviderThread(String name) {
        thread = new ScheduledThreadPoolExecutor(
                1, Tools.groupedThreads("bulkhead/lab", name, log), new ThreadPoolExecutor.DiscardPolicy());
    }

    void execute(Runnable task) {
        thread.execute(logged(task));
    }

    void every(Duration period, Runnable task) {
        thread.scheduleWithFixedDelay(logged(task), period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private static Runnable logged(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                log.warn("A provider's task failed", e);
            }
        };
    }
}
