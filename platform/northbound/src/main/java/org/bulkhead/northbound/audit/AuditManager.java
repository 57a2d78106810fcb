package org.bulkhead.northbound.audit;

import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.northbound.api.AuditArchive;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Lifecycle;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Keeps the audit log in files beside Karaf's own log. */
@Component(
        immediate = true,
        service = {AuditLog.class, AuditArchive.class})
@Slf4j
public final class AuditManager implements AuditLog, AuditArchive {
    private static final int FILE_BYTES = 8 << 20;
    private static final int CHANGE_FILES = 32;
    private static final int TRAFFIC_FILES = 4;
    private static final Duration STORAGE_WAIT = Duration.ofSeconds(5);
    private static final Comparator<AuditRecord> NEWEST_FIRST =
            Comparator.comparingLong(AuditRecord::epochMillis).reversed();

    private final Map<AuditEvent.Stream, AuditJournal> journals = new EnumMap<>(AuditEvent.Stream.class);
    private final Map<AuditEvent.Stream, RestoredEvents> restored = new EnumMap<>(AuditEvent.Stream.class);
    private final Map<AuditEvent.Stream, EventCoalescer> coalescers = Map.of(
            AuditEvent.Stream.ALERTS,
            new EventCoalescer(this::write),
            AuditEvent.Stream.DENIALS,
            new EventCoalescer(this::write));
    private final RateLimiter logLimiter = RateLimiter.create(0.1);
    private final Lifecycle running = new Lifecycle();
    private final Duration storageWait;
    private ScheduledExecutorService writer;
    /** Null on a single node, as is the replicator. */
    private JournalReplicas replicas;

    private JournalReplicator replicator;

    @Reference
    ClusterRuntime cluster;

    public AuditManager() {
        this(STORAGE_WAIT);
    }

    AuditManager(Duration storageWait) {
        this.storageWait = storageWait;
    }

    @Activate
    void activate() {
        Path directory = Path.of(System.getProperty("karaf.data"), "log", "bulkhead-audit");
        running.start(log, "The audit log cannot be opened", () -> {
            open(directory, running.thread("bulkhead-audit"), !cluster.isSingle());
            if (!cluster.isSingle()) {
                replicator = running.own(new JournalReplicator(cluster.rpc(), replicas));
            }
        });
    }

    void open(Path directory, ScheduledExecutorService thread, boolean clustered) {
        try {
            for (AuditEvent.Stream stream : AuditEvent.Stream.values()) {
                journals.put(stream, new AuditJournal(directory, stream.toString(), FILE_BYTES, filesKept(stream)));
                restored.put(stream, new RestoredEvents(directory.resolve("restored/" + stream)));
            }
            if (clustered) {
                replicas = new JournalReplicas(directory, this::filesKept);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        writer = thread;
        Lifecycle.repeat(writer, this::advance, 1_000);
        running.own(this::endWindows);
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    @Override
    public synchronized void record(AuditEvent event) {
        EventCoalescer coalescer = coalescers.get(event.stream);
        if (coalescer == null) {
            write(event, 1);
        } else {
            coalescer.add(event, System.currentTimeMillis());
        }
    }

    @Override
    public void flush() {
        Futures.getUnchecked(writer.submit(() -> {}));
        Optional.ofNullable(replicator).ifPresent(JournalReplicator::notifyPeers);
    }

    @Override
    public Stream<AuditRecord> read(Set<AuditEvent.Stream> streams) {
        List<Iterator<AuditRecord>> each = new ArrayList<>();
        synchronized (this) {
            Maps.filterKeys(coalescers, streams::contains)
                    .values()
                    .forEach(coalescer -> each.add(coalescer.unwritten().iterator()));
        }
        streams.forEach(stream -> each.add(written(stream)));
        return Streams.stream(Iterators.mergeSorted(each, NEWEST_FIRST));
    }

    @Override
    public Iterator<AuditRecord> written(AuditEvent.Stream stream) {
        Futures.getUnchecked(writer.submit(() -> {}));
        List<Iterator<AuditRecord>> each = new ArrayList<>(restored.get(stream).runs());
        each.add(journals.get(stream).newestFirst());
        if (replicator != null) {
            replicator.fetch();
            each.addAll(replicas.runs(stream));
        }
        return Iterators.mergeSorted(each, NEWEST_FIRST);
    }

    @Override
    public long adopt(AuditEvent.Stream stream, Iterator<AuditRecord> events) throws IOException {
        return restored.get(stream).add(events, written(stream));
    }

    private int filesKept(AuditEvent.Stream stream) {
        return coalescers.containsKey(stream) ? TRAFFIC_FILES : CHANGE_FILES;
    }

    private synchronized void endWindows() {
        coalescers.values().forEach(EventCoalescer::endWindow);
    }

    private synchronized void advance() {
        coalescers.values().forEach(coalescer -> coalescer.advance(System.currentTimeMillis()));
    }

    /** Waits on the writer's thread, which keeps the log in order and makes a search wait for earlier changes. */
    private AuditEvent outcome(AuditEvent event, long deadline) {
        try {
            Uninterruptibles.getUninterruptibly(event.stored, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            return event;
        } catch (ExecutionException | TimeoutException e) {
            event.stored.thenRun(() -> record(event.confirmedLate()));
            return event.unconfirmed();
        }
    }

    private void write(AuditEvent event, long count) {
        long now = System.currentTimeMillis();
        long deadline = System.nanoTime() + storageWait.toNanos();
        writer.execute(() -> {
            AuditRecord line = outcome(event, deadline).toRecord(now, count);
            try {
                journals.get(event.stream).append(line);
            } catch (IOException e) {
                if (event.stream == AuditEvent.Stream.CHANGES || logLimiter.tryAcquire()) {
                    log.error("The audit log cannot be written ({}). Lost: {}", e, Json.encode(line));
                }
            }
        });
    }
}
