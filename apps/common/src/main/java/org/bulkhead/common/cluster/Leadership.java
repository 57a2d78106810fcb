package org.bulkhead.common.cluster;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.RateLimiter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.bulkhead.common.Problem;
import org.bulkhead.common.store.Shelf;
import org.onlab.util.Tools;
import org.onosproject.cluster.LeadershipService;
import org.onosproject.cluster.NodeId;
import org.onosproject.store.service.StorageService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stands for election, keeps the lease, and starts and stops the duties. Each has a thread, since each can block. */
final class Leadership implements AutoCloseable {
    private static final String TOPIC = "org.bulkhead";
    private static final long CHECK_MILLIS = 100;
    private static final long CAMPAIGN_MILLIS = 1_000;
    private static final double ATTEMPTS_A_SECOND = 0.2;
    private static final Logger log = LoggerFactory.getLogger(Leadership.class);

    private final LeadershipService election;
    private final StorageService storage;
    private final NodeId self;
    private final Lease lease;
    private final List<Duty> duties = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService threads =
            Executors.newScheduledThreadPool(3, Tools.namedThreads("bulkhead-leadership-%d"));
    private volatile NodeId elected;
    private volatile Tenure tenure = new Tenure(null);

    Leadership(LeadershipService election, StorageService storage, NodeId self) {
        this.election = election;
        this.storage = storage;
        this.self = self;
        lease = new Lease(
                new OnosCells(storage, "org.bulkhead.lease"),
                self.id(),
                UUID.randomUUID().toString(),
                () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
    }

    void start() {
        // Again and again, because ONOS forgets the candidacy of a node whose session has expired.
        repeat("stand for election", CAMPAIGN_MILLIS, () -> {
            elected = election.runForLeadership(TOPIC).leaderNodeId();
        });
        repeat("reach storage", Lease.RENEW_MILLIS, () -> lease.step(self.equals(elected)));
        repeat("follow the lease", CHECK_MILLIS, this::follow);
    }

    Term term() {
        return tenure;
    }

    Optional<String> leader() {
        return lease.holder();
    }

    AutoCloseable add(String name, Function<Term, AutoCloseable> start) {
        Duty duty = new Duty(name, start);
        duties.add(duty);
        return () -> {
            duties.remove(duty);
            duty.cancel();
        };
    }

    /** The apps, and so their duties, have stopped by now. Hands the lease back, which spares the next a wait. */
    @Override
    public void close() {
        threads.shutdownNow();
        tenure.end();
        lease.hold().ifPresent(Lease.Hold::end);
        try {
            election.withdraw(TOPIC);
            lease.step(false);
        } catch (RuntimeException e) {
            log.info("The lease is left to run out: {}", e.toString());
        }
    }

    private void follow() {
        NodeId chosen = elected;
        boolean wanted = chosen == null || chosen.equals(self);
        if (tenure.hold != null && !(wanted && tenure.isCurrent())) {
            log.warn("This node stops leading: {}", wanted ? "its lease has run out" : "ONOS has elected " + chosen);
            Lists.reverse(List.copyOf(duties)).forEach(Duty::stop);
            tenure.end();
            tenure = new Tenure(null);
        }
        if (tenure.hold == null) {
            lease.hold().ifPresent(hold -> {
                log.info("This node leads");
                tenure = new Tenure(hold);
            });
        }
        duties.forEach(duty -> duty.start(tenure));
    }

    private void repeat(String job, long millis, Runnable task) {
        RateLimiter complaints = RateLimiter.create(1.0 / 60);
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException | LinkageError e) {
                if (!threads.isShutdown() && complaints.tryAcquire()) {
                    log.warn("This node cannot {}: {}", job, e.toString());
                }
            }
        };
        threads.scheduleWithFixedDelay(guarded, 0, millis, TimeUnit.MILLISECONDS);
    }

    private final class Tenure implements Term {
        /** Null for the time between terms. */
        final Lease.Hold hold;

        private final Map<String, FencedShelf> shelves = new ConcurrentHashMap<>();

        Tenure(Lease.Hold hold) {
            this.hold = hold;
        }

        @Override
        public boolean isCurrent() {
            return hold != null && hold.isCurrent();
        }

        @Override
        public Shelf shelf(String name) {
            if (!isCurrent()) {
                throw Problem.unavailable("this node does not lead");
            }
            // An app that starts anew within the term has stopped using its earlier shelf.
            Optional.ofNullable(shelves.remove(name)).ifPresent(FencedShelf::close);
            FencedShelf shelf = new FencedShelf(new OnosCells(storage, name), this::isCurrent);
            shelves.put(name, shelf);
            return shelf;
        }

        void end() {
            if (hold != null) {
                hold.end();
                shelves.values().forEach(FencedShelf::close);
            }
        }
    }

    private static final class Duty {
        private final String name;
        private final Function<Term, AutoCloseable> start;
        private final RateLimiter attempts = RateLimiter.create(ATTEMPTS_A_SECOND);
        private AutoCloseable running;
        private boolean failed;
        private boolean cancelled;

        Duty(String name, Function<Term, AutoCloseable> start) {
            this.name = name;
            this.start = start;
        }

        synchronized void start(Term term) {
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
            }
        }

        synchronized void stop() {
            try {
                if (running != null) {
                    running.close();
                }
            } catch (Exception e) {
                log.warn("{} did not stop cleanly: {}", name, e.toString());
            }
            running = null;
        }

        synchronized void cancel() {
            cancelled = true;
            stop();
        }
    }
}
