package org.bulkhead.common;

import com.google.common.util.concurrent.MoreExecutors;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.onlab.util.SafeRecurringTask;
import org.onlab.util.Tools;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How to undo what has been started, last thing first. A part that fails to stop does not keep the rest running. */
public final class Teardown implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Teardown.class);

    private final Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();

    public static void quietly(AutoCloseable part) {
        try {
            part.close();
        } catch (Exception e) {
            log.warn("A part did not stop cleanly: {}", e.toString());
        }
    }

    /** Takes steps that own their parts here. If one fails, this logs the consequence and undoes the earlier ones. */
    public void start(Logger owner, String consequence, Runnable steps) {
        try {
            steps.run();
            owner.info("Started");
        } catch (RuntimeException e) {
            owner.error("{}: {}", consequence, e.getMessage());
            close();
            throw e;
        }
    }

    public <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    /** A thread that finishes its work and ends when this is closed. */
    public ScheduledExecutorService thread(String name) {
        ScheduledExecutorService made = Executors.newSingleThreadScheduledExecutor(Tools.namedThreads(name));
        parts.push(() -> MoreExecutors.shutdownAndAwaitTermination(made, 10, TimeUnit.SECONDS));
        return made;
    }

    /** Repeats a task on such a thread, with this pause before each run, whether or not the last one failed. */
    public static void repeat(ScheduledExecutorService thread, Runnable task, long millis) {
        thread.scheduleWithFixedDelay(SafeRecurringTask.wrap(task), millis, millis, TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        for (AutoCloseable part = parts.poll(); part != null; part = parts.poll()) {
            quietly(part);
        }
    }
}
