package org.bulkhead.common.audit;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.time.Instant;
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
import org.bulkhead.common.Teardown;
import org.bulkhead.common.cluster.Cluster;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the audit log in files beside Karaf's own log. */
@Component(
        immediate = true,
        service = {AuditLog.class, AuditArchive.class})
public final class AuditManager implements AuditLog, AuditArchive {
    private static final int FILE_BYTES = 8 << 20;
    private static final int CHANGE_FILES = 32;
    private static final int TRAFFIC_FILES = 4;
    private static final Duration STORAGE_WAIT = Duration.ofSeconds(5);
    private static final Comparator<JsonNode> NEWEST_FIRST = Comparator.comparing(
            event -> Instant.parse(event.get("time").asText()), Comparator.<Instant>reverseOrder());
    private static final Logger log = LoggerFactory.getLogger(AuditManager.class);

    private final Map<AuditEvent.Stream, Journal> journals = new EnumMap<>(AuditEvent.Stream.class);
    private final Map<AuditEvent.Stream, Restored> restored = new EnumMap<>(AuditEvent.Stream.class);
    private final Map<AuditEvent.Stream, Folder> folders = Map.of(
            AuditEvent.Stream.ALERTS, new Folder(this::write), AuditEvent.Stream.DENIALS, new Folder(this::write));
    private final RateLimiter complaints = RateLimiter.create(0.1);
    private final Teardown running = new Teardown();
    private final Duration storageWait;
    private ScheduledExecutorService writer;
    /** Null on a single node, as is the copier. */
    private Copies copies;

    private Copier copier;

    @Reference
    Cluster cluster;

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
                copier = running.own(new Copier(cluster.peers(), copies));
            }
        });
    }

    void open(Path directory, ScheduledExecutorService thread, boolean clustered) {
        try {
            for (AuditEvent.Stream stream : AuditEvent.Stream.values()) {
                journals.put(stream, new Journal(directory, stream.toString(), FILE_BYTES, filesKept(stream)));
                restored.put(stream, new Restored(directory.resolve("restored/" + stream)));
            }
            if (clustered) {
                copies = new Copies(directory, this::filesKept);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        writer = thread;
        Teardown.repeat(writer, this::advance, 1_000);
        running.own(this::endWindows);
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    @Override
    public synchronized void record(AuditEvent event) {
        Folder folder = folders.get(event.stream);
        if (folder == null) {
            write(event, 1);
        } else {
            folder.add(event, System.currentTimeMillis());
        }
    }

    @Override
    public void flush() {
        Futures.getUnchecked(writer.submit(() -> {}));
        Optional.ofNullable(copier).ifPresent(Copier::spread);
    }

    @Override
    public Stream<JsonNode> read(Set<AuditEvent.Stream> streams) {
        List<Iterator<JsonNode>> each = new ArrayList<>();
        synchronized (this) {
            Maps.filterKeys(folders, streams::contains)
                    .values()
                    .forEach(folder -> each.add(folder.unwritten().iterator()));
        }
        streams.forEach(stream -> each.add(written(stream)));
        return Streams.stream(Iterators.mergeSorted(each, NEWEST_FIRST));
    }

    @Override
    public Iterator<JsonNode> written(AuditEvent.Stream stream) {
        Futures.getUnchecked(writer.submit(() -> {}));
        List<Iterator<JsonNode>> each = new ArrayList<>(restored.get(stream).runs());
        each.add(journals.get(stream).newestFirst());
        if (copier != null) {
            copier.fetch();
            each.addAll(copies.runs(stream));
        }
        return Iterators.mergeSorted(each, NEWEST_FIRST);
    }

    @Override
    public long adopt(AuditEvent.Stream stream, Iterator<JsonNode> events) throws IOException {
        return restored.get(stream).add(events, written(stream));
    }

    private int filesKept(AuditEvent.Stream stream) {
        return folders.containsKey(stream) ? TRAFFIC_FILES : CHANGE_FILES;
    }

    private synchronized void endWindows() {
        folders.values().forEach(Folder::endWindow);
    }

    private synchronized void advance() {
        folders.values().forEach(folder -> folder.advance(System.currentTimeMillis()));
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
            JsonNode line = outcome(event, deadline).toJson(now, count);
            try {
                journals.get(event.stream).append(line);
            } catch (IOException e) {
                if (event.stream == AuditEvent.Stream.CHANGES || complaints.tryAcquire()) {
                    log.error("The audit log cannot be written ({}). Lost: {}", e, line);
                }
            }
        });
    }
}
