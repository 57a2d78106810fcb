package org.bulkhead.runtime.api;

import java.time.Duration;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import lombok.extern.slf4j.Slf4j;
import org.slf4j.Logger;

/** How to undo what has been started, last thing first. A part that fails to stop does not keep the rest running. */
@Slf4j
public final class Lifecycle implements ThreadOwner {
    /** Far more than the time-outs of storage and of other nodes, which such a thread may wait for. */
    private static final Duration TASK_LIMIT = Duration.ofMinutes(5);

    private static final Map<String, Lifecycle> COMPONENTS = new ConcurrentHashMap<>();

    private final Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();

    public static void quietly(AutoCloseable part) {
        try {
            part.close();
        } catch (Exception | Error e) {
            log.warn("A part did not stop cleanly: {}", e.toString());
        }
    }

    /** The fault of each started component that has one, by the component's name. */
    public static Map<String, String> faultyComponents() {
        Map<String, String> faults = new HashMap<>();
        COMPONENTS.forEach((name, running) -> running.fault().ifPresent(fault -> faults.put(name, fault)));
        return faults;
    }

    /**
     * Starts the OSGi component whose class the logger is named after, by steps that own their parts here. If one fails,
     * this logs the consequence and undoes the earlier ones. A later {@link #fault} gets the component restarted.
     */
    public void start(Logger owner, String consequence, Runnable steps) {
        try {
            steps.run();
        } catch (RuntimeException | Error e) {
            owner.error("{}: {}", consequence, e.getMessage());
            close();
            throw e;
        }
        COMPONENTS.put(owner.getName(), this);
        own(() -> COMPONENTS.remove(owner.getName(), this));
        owner.info("Started");
    }

    public <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    /** A thread that finishes its work and ends when this is closed. */
    public ScheduledExecutorService thread(String name) {
        return thread(name, TASK_LIMIT);
    }

    /** The same, with the time after which one task counts as stuck. */
    public ScheduledExecutorService thread(String name, Duration limit) {
        return own(new WorkerThread(name, limit));
    }

    /** Repeats a task on such a thread, with this pause before each run, whether or not the last one failed. */
    public static void repeat(ScheduledExecutorService thread, Runnable task, long millis) {
        thread.scheduleWithFixedDelay(task, millis, millis, TimeUnit.MILLISECONDS);
    }

    @Override
    public Optional<String> fault() {
        return parts.stream()
                .filter(ThreadOwner.class::isInstance)
                .flatMap(part -> ((ThreadOwner) part).fault().stream())
                .findAny();
    }

    @Override
    public void close() {
        for (AutoCloseable part = parts.poll(); part != null; part = parts.poll()) {
            quietly(part);
        }
    }
}
