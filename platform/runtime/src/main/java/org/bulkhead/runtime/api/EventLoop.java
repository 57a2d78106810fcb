package org.bulkhead.runtime.api;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;

/**
 * The one thread that owns an app's state, so that its decisions need no locks.
 *
 * <p>Events and commands go first and are never dropped. Packets wait in a bounded queue per sender, and senders
 * take turns, so a flood delays and loses only its own packets. While more wait than one sender can queue, those that
 * have waited long are shed too. Otherwise an overloaded loop would do nothing but work that comes too late.
 */
@Slf4j
public final class EventLoop implements Executor, ThreadOwner {
    static final long STALE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final int CALL_SECONDS = 30;
    private static final Duration EVENT_LIMIT = Duration.ofSeconds(20);
    private static final String RESTARTING = "the app has failed and is being restarted";

    final Watchdog watchdog;

    private final Queue<Runnable> events = new ArrayDeque<>();
    private final FairQueue<Waiting> packets = new FairQueue<>();
    private final RateLimiter logLimiter = RateLimiter.create(1);
    private final Set<Command<?>> commands = ConcurrentHashMap.newKeySet();
    private final AtomicLong finished = new AtomicLong();
    private final LongSupplier nanos;
    private final Thread thread;
    private long shed;
    private boolean closed;

    public EventLoop(String name) {
        this(name, System::nanoTime);
    }

    EventLoop(String name, LongSupplier nanos) {
        this.nanos = nanos;
        thread = new Thread(this::run, name);
        thread.setDaemon(true);
        watchdog = new Watchdog(name, this, finished::get, EVENT_LIMIT, this::abandon);
        watchdog.start();
        thread.start();
    }

    @Override
    public synchronized void execute(Runnable event) {
        if (!closed) {
            events.add(event);
            notifyAll();
        }
    }

    /** Queues the handling of a packet, or sheds it. Never waits for the loop. */
    public synchronized void offer(Object sender, Runnable packet) {
        if (packets.offer(sender, new Waiting(packet, nanos.getAsLong()))) {
            notifyAll();
        } else {
            shed++;
        }
    }

    /** Runs a command on the loop, and gives its result or its exception to the calling thread. */
    public <T> T call(Callable<T> action) {
        Command<T> command = new Command<>(action);
        synchronized (this) {
            if (closed) {
                command.abandon(fault().isPresent() ? RESTARTING : "the app is stopping");
            } else {
                commands.add(command);
                execute(command);
            }
        }
        try {
            return command.await();
        } finally {
            commands.remove(command);
        }
    }

    /** After a fault the loop handles nothing more, because its state may be half changed. */
    @Override
    public Optional<String> fault() {
        return watchdog.fault();
    }

    /** How many packets were dropped because their sender's queue was full or they had gone stale. */
    public synchronized long shed() {
        return shed;
    }

    /** Finishes the queued events, drops the queued packets and ends the thread. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        watchdog.stop();
        if (fault().isEmpty()) {
            Uninterruptibles.joinUninterruptibly(thread, CALL_SECONDS, TimeUnit.SECONDS);
        }
    }

    private void run() {
        try {
            for (Runnable work = next(); work != null; work = next()) {
                runSafely(work);
                finished.incrementAndGet();
            }
        } catch (InterruptedException | Error e) {
            watchdog.died(e);
        }
    }

    private synchronized void abandon() {
        closed = true;
        events.clear();
        commands.forEach(command -> command.abandon(RESTARTING));
        thread.interrupt();
    }

    private void runSafely(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            if (logLimiter.tryAcquire()) {
                log.error("{} could not handle an event", thread.getName(), e);
            }
        }
    }

    private synchronized Runnable next() throws InterruptedException {
        while (events.isEmpty() && packets.isEmpty() && !closed) {
            wait();
        }
        if (!events.isEmpty() || closed) {
            return events.poll();
        }
        Waiting next = packets.remove();
        while (packets.size() > FairQueue.PER_SENDER && nanos.getAsLong() - next.since > STALE_NANOS) {
            shed++;
            next = packets.remove();
        }
        return next.packet;
    }

    /** Tells its caller whether a command that gave no result may still have had its effect. */
    @RequiredArgsConstructor
    private static final class Command<T> implements Runnable {
        private final Callable<T> action;
        private final AtomicBoolean taken = new AtomicBoolean();
        private final CompletableFuture<T> result = new CompletableFuture<>();

        @Override
        public void run() {
            try {
                if (taken.compareAndSet(false, true)) {
                    result.complete(action.call());
                }
            } catch (Exception e) {
                result.completeExceptionally(e);
            }
        }

        void abandon(String why) {
            boolean begun = !taken.compareAndSet(false, true);
            result.completeExceptionally(ApiException.unavailable(
                    begun ? why + ", so the request may or may not have been carried out" : why));
        }

        T await() {
            try {
                return Uninterruptibles.getUninterruptibly(result, CALL_SECONDS, TimeUnit.SECONDS);
            } catch (ExecutionException e) {
                Throwables.throwIfUnchecked(e.getCause());
                throw new IllegalStateException(e.getCause());
            } catch (TimeoutException e) {
                abandon("the app did not answer within " + CALL_SECONDS + " s");
                return await();
            }
        }
    }

    @RequiredArgsConstructor
    private static final class Waiting {
        final Runnable packet;
        final long since;
    }
}
