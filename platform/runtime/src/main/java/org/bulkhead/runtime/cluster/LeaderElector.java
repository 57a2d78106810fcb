package org.bulkhead.runtime.cluster;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.RateLimiter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.ThreadOwner;
import org.onosproject.cluster.LeadershipService;
import org.onosproject.cluster.NodeId;
import org.onosproject.store.service.StorageService;

/** Runs for election, renews the lease, and starts and stops the leader's tasks, each on a thread since each can block. */
@Slf4j
final class LeaderElector implements ThreadOwner {
    private static final String TOPIC = "org.bulkhead";
    private static final long CHECK_MILLIS = 100;
    private static final long CAMPAIGN_MILLIS = 1_000;
    private static final double ATTEMPTS_A_SECOND = 0.2;
    private static final long RESIGNED_NANOS = TimeUnit.SECONDS.toNanos(10);
    /** A fault that every node has must not pass the lead round and round, so further ones are restarted in place. */
    private static final double RESIGNATIONS_A_SECOND = 1.0 / 600;

    private static final Duration STEP_LIMIT = Duration.ofMinutes(1);

    private final LeadershipService election;
    private final StorageService storage;
    private final NodeId self;
    private final LeaderLease lease;
    private final List<LeaderTask> tasks = new CopyOnWriteArrayList<>();
    private final Lifecycle running = new Lifecycle();
    private final List<ExecutorService> threads = new ArrayList<>();
    private final RateLimiter resignations = RateLimiter.create(RESIGNATIONS_A_SECOND);
    private volatile long resignedUntil = System.nanoTime();
    private volatile NodeId elected;
    private volatile Term currentTerm = new Term(null);

    LeaderElector(LeadershipService election, StorageService storage, NodeId self) {
        this.election = election;
        this.storage = storage;
        this.self = self;
        lease = new LeaderLease(
                new OnosAtomicStringMap(storage, "org.bulkhead.lease"),
                self.id(),
                UUID.randomUUID().toString(),
                () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
    }

    void start() {
        repeat("election", CAMPAIGN_MILLIS, this::runForElection);
        repeat("lease", LeaderLease.RENEW_MILLIS, this::keepLease);
        repeat("duties", CHECK_MILLIS, this::superviseTasks);
    }

    LeaderTerm term() {
        return currentTerm;
    }

    boolean isLeaseOverdue() {
        return lease.isOverdue();
    }

    Optional<String> leader() {
        return lease.holder();
    }

    AutoCloseable add(String name, Function<LeaderTerm, ThreadOwner> start) {
        LeaderTask task = new LeaderTask(name, start);
        tasks.add(task);
        return () -> {
            tasks.remove(task);
            task.cancel();
        };
    }

    @Override
    public Optional<String> fault() {
        return running.fault();
    }

    /** The apps, and so their tasks, have stopped by now. Hands the lease back, which spares the next a wait. */
    @Override
    public void close() {
        threads.forEach(ExecutorService::shutdownNow); // They may be waiting for storage.
        running.close();
        currentTerm.end();
        lease.hold().ifPresent(LeaderLease.Hold::end);
        try {
            election.withdraw(TOPIC);
            lease.step(false);
        } catch (RuntimeException e) {
            log.info("The lease is left to run out: {}", e.toString());
        }
    }

    /** Again and again, because ONOS forgets the candidacy of a node whose session has expired. */
    private void runForElection() {
        if (mayLead()) {
            elected = election.runForLeadership(TOPIC).leaderNodeId();
        } else {
            elected = null;
            election.withdraw(TOPIC);
        }
    }

    private void keepLease() {
        if (running.fault().isPresent()) {
            currentTerm.end(); // The thread that would see to it may be the one that is stuck.
        }
        lease.step(mayLead() && self.equals(elected));
    }

    private void superviseTasks() {
        for (LeaderTask task : tasks) {
            task.fault().ifPresent(fault -> {
                if (resignations.tryAcquire()) {
                    resign(fault);
                }
                task.stopAfterFault();
            });
        }
        NodeId chosen = elected;
        boolean shouldLead = mayLead() && (chosen == null || chosen.equals(self));
        if (currentTerm.hold != null && !(shouldLead && currentTerm.isCurrent())) {
            log.warn("This node stops leading: {}", shouldLead ? "its lease has run out" : "it is no longer elected");
            Lists.reverse(List.copyOf(tasks)).forEach(LeaderTask::stop);
            currentTerm.end();
            currentTerm = new Term(null);
        }
        if (currentTerm.hold == null) {
            lease.hold().ifPresent(hold -> {
                log.info("This node leads");
                currentTerm = new Term(hold);
            });
        }
        tasks.forEach(task -> task.start(currentTerm));
    }

    /** The others take over meanwhile. A node that is alone leads again afterwards. */
    private void resign(String fault) {
        log.error("This node gives up leading: the thread {}", fault);
        resignedUntil = System.nanoTime() + RESIGNED_NANOS;
    }

    private boolean mayLead() {
        return System.nanoTime() - resignedUntil >= 0 && running.fault().isEmpty();
    }

    private void repeat(String job, long millis, Runnable task) {
        ScheduledExecutorService thread = running.thread("bulkhead-leadership-" + job, STEP_LIMIT);
        threads.add(thread);
        thread.scheduleWithFixedDelay(task, 0, millis, TimeUnit.MILLISECONDS);
    }

    @RequiredArgsConstructor
    private final class Term implements LeaderTerm {
        /** Null for the time between terms. */
        final LeaderLease.Hold hold;

        private final Map<String, FencedStore> stores = new ConcurrentHashMap<>();

        @Override
        public boolean isCurrent() {
            return hold != null && hold.isCurrent();
        }

        @Override
        public KeyValueStore store(String name) {
            if (!isCurrent()) {
                throw ApiException.unavailable("this node does not lead");
            }
            // An app that starts anew within the term has stopped using its earlier store.
            Optional.ofNullable(stores.remove(name)).ifPresent(FencedStore::close);
            FencedStore store = new FencedStore(new OnosAtomicStringMap(storage, name), this::isCurrent);
            stores.put(name, store);
            return store;
        }

        void end() {
            if (hold != null) {
                hold.end();
                stores.values().forEach(FencedStore::close);
            }
        }
    }

    @RequiredArgsConstructor
    private static final class LeaderTask {
        private final String name;
        private final Function<LeaderTerm, ThreadOwner> start;
        private final RateLimiter attempts = RateLimiter.create(ATTEMPTS_A_SECOND);
        private ThreadOwner running;
        private Error fatal;
        private boolean failed;
        private boolean cancelled;

        synchronized void start(LeaderTerm term) {
            if (running != null || cancelled || !term.isCurrent() || failed && !attempts.tryAcquire()) {
                return;
            }
            try {
                Stopwatch watch = Stopwatch.createStarted();
                running = start.apply(term);
                log.info("{} has started to lead, in {}", name, watch);
                failed = false;
            } catch (RuntimeException e) {
                failed = true;
                log.error("{} cannot start, and will be tried again: {}", name, e.toString());
            } catch (Error e) {
                fatal = e;
                log.error("{} cannot start, and will be tried again", name, e);
            }
        }

        synchronized Optional<String> fault() {
            if (fatal != null) {
                return Optional.of("that starts " + name + " has met " + fatal);
            }
            return running == null ? Optional.empty() : running.fault();
        }

        synchronized void stopAfterFault() {
            stop();
            fatal = null;
            failed = true;
        }

        synchronized void stop() {
            if (running != null) {
                running.close();
            }
            running = null;
        }

        synchronized void cancel() {
            cancelled = true;
            stop();
        }
    }
}
