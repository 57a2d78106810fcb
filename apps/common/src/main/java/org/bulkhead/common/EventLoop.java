package org.bulkhead.common;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one thread that owns an app's state, so that its decisions need no locks.
 *
 * <p>Events and commands go first and are never dropped. Packets wait in a bounded queue per sender, and senders
 * take turns, so a flood delays and loses only its own packets. While more wait than one sender can queue, those that
 * have waited long are shed too. Otherwise an overloaded loop would do nothing but work that comes too late.
 */
public final class EventLoop implements Executor, AutoCloseable {
    static final long STALE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final int CALL_SECONDS = 30;
    private static final Logger log = LoggerFactory.getLogger(EventLoop.class);

    private final Queue<Runnable> events = new ArrayDeque<>();
    private final FairQueue<Waiting> packets = new FairQueue<>();
    private final RateLimiter complaints = RateLimiter.create(1);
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
    public <T> T call(Callable<T> command) {
        FutureTask<T> task = new FutureTask<>(command);
        synchronized (this) {
            if (closed) {
                throw Problem.unavailable("the app is stopping");
            }
            execute(task);
        }
        try {
            return Uninterruptibles.getUninterruptibly(task, CALL_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(e.getCause());
            throw new IllegalStateException(e.getCause());
        } catch (TimeoutException e) {
            task.cancel(false);
            throw Problem.unavailable("the app did not answer within " + CALL_SECONDS + " s");
        }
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
        Uninterruptibles.joinUninterruptibly(thread, CALL_SECONDS, TimeUnit.SECONDS);
    }

    private void run() {
        try {
            for (Runnable work = next(); work != null; work = next()) {
                runSafely(work);
            }
        } catch (InterruptedException e) {
            log.error("{} was interrupted, and handles nothing from now on", thread.getName());
        }
    }

    private void runSafely(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            if (complaints.tryAcquire()) {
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

    private static final class Waiting {
        final Runnable packet;
        final long since;

        Waiting(Runnable packet, long since) {
            this.packet = packet;
            this.since = since;
        }
    }
}
