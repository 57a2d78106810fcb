package org.bulkhead.telemetry.history;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.net.api.FlowArchive;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.FlowQuery;
import org.bulkhead.telemetry.api.FlowSummary;
import org.bulkhead.telemetry.api.TelemetrySettings;

/**
 * The flows of the past, in a row of files. Each is small enough for its indexes to stay in memory while it is written, and the limits on age and size delete whole files.
 */
public final class FlowHistory implements FlowArchive, AutoCloseable {
    private static final Pattern NAME = Pattern.compile("flows-([0-9]{12})\\.sqlite");
    private static final int FILE_ROWS = 250_000;
    /** A file holds no more than this share of either limit. */
    private static final int LEAST_FILES = 16;

    private static final long FILE_MILLIS = TimeUnit.DAYS.toMillis(1);
    private static final int PAGE = 2_000;

    private final Path folder;
    private final LongSupplier clock;
    /** Newest first. */
    private final List<HistoryFile> files = new CopyOnWriteArrayList<>();

    private final Map<Path, String> unreadable = new ConcurrentSkipListMap<>();
    private volatile long maxMillis;
    private long maxBytes;
    private long number;
    /** Null until something is written. */
    private HistoryFile current;

    private long currentSince;

    public FlowHistory(Path folder, LongSupplier clock, TelemetrySettings settings) throws IOException {
        this.folder = Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        this.clock = clock;
        try (Stream<Path> listing = Files.list(folder)) {
            listing.sorted().forEachOrdered(this::open);
        }
        limit(settings);
    }

    public synchronized void limit(TelemetrySettings settings) {
        maxMillis = TimeUnit.HOURS.toMillis(settings.historyHours);
        maxBytes = (long) settings.historyMegabytes << 20;
    }

    public void add(List<AttributedFlow> flows) {
        for (List<AttributedFlow> part : Lists.partition(flows, FILE_ROWS / 4)) {
            // An exporter's wild times must not keep a file beyond its age.
            long last = Math.min(
                    part.stream().mapToLong(flow -> flow.end).max().orElseThrow(),
                    clock.getAsLong() + TimeUnit.MINUTES.toMillis(1));
            insert(
                    FlowRows.INSERT,
                    Lists.transform(part, FlowRows::write),
                    part.stream().mapToLong(flow -> flow.start).min().orElseThrow(),
                    last);
        }
    }

    @Override
    public void add(String kind, List<?> records) {
        long now = clock.getAsLong();
        insert(
                "INSERT INTO archive VALUES (?, ?, ?)",
                Lists.transform(
                        records,
                        record -> List.of(kind, now, Json.encode(record).toString())),
                now,
                now);
    }

    public Stream<AttributedFlow> read(FlowQuery query) {
        return read(filter(query), FlowRows::read);
    }

    @Override
    public <T> Stream<T> read(String kind, Class<T> type) {
        return read(RowFilter.ofArchive(kind, clock.getAsLong() - maxMillis), row -> row.getBytes("json"))
                .map(json -> Json.decode(Json.read(json), type));
    }

    /** Of the last hour, unless the query has times. */
    public FlowSummary summarise(FlowQuery query) {
        query.until = Math.min(query.until, clock.getAsLong());
        query.since = Math.min(query.until, query.since > 0 ? query.since : query.until - TimeUnit.HOURS.toMillis(1));
        RowFilter filter = filter(query);
        SummaryBuilder summary = new SummaryBuilder(query.since, query.until);
        filesOf(filter)
                .forEach(file -> summary.add(filter, (sql, arguments, reader) -> query(file, sql, arguments, reader)));
        return summary.build();
    }

    /** Deletes what is beyond the limits. */
    public synchronized void prune() {
        long now = clock.getAsLong();
        if (current != null
                && (current.rows >= FILE_ROWS
                        || current.bytes() > maxBytes / LEAST_FILES && current.rows > 0
                        || now - currentSince > Math.min(FILE_MILLIS, maxMillis / LEAST_FILES))) {
            close();
        }
        long bytes = 0;
        for (HistoryFile file : files) {
            bytes += file.bytes();
            if (file != current && (bytes > maxBytes || file.finish < now - maxMillis)) {
                files.remove(file);
                Lifecycle.quietly(file::delete);
            }
        }
    }

    public long bytes() {
        return files.stream().mapToLong(HistoryFile::bytes).sum();
    }

    public List<String> warnings() {
        unreadable.keySet().removeIf(Files::notExists);
        return unreadable.entrySet().stream()
                .map(each -> "the history's file " + each.getKey() + " is left out, because " + each.getValue()
                        + "; move it away")
                .collect(Collectors.toList());
    }

    /** The next write begins a new file. */
    @Override
    public synchronized void close() {
        if (current != null) {
            current.finishWriting();
            current = null;
        }
    }

    private void open(Path path) {
        Matcher name = NAME.matcher(path.getFileName().toString());
        if (name.matches()) {
            number = Long.parseLong(name.group(1));
            try {
                files.add(0, HistoryFile.open(path));
            } catch (SQLException e) {
                unreadable.put(path, e.getMessage());
            }
        }
    }

    private synchronized void insert(String sql, List<List<Object>> rows, long first, long last) {
        try {
            if (current == null) {
                Path path = folder.resolve(String.format(Locale.ROOT, "flows-%012d.sqlite", number + 1));
                // What a failed creation has left.
                Files.deleteIfExists(path);
                current = HistoryFile.create(path);
                currentSince = clock.getAsLong();
                number++;
                files.add(0, current);
            }
            current.insert(sql, rows, first, last);
        } catch (SQLException | IOException e) {
            close();
            throw ApiException.unavailable("the history cannot be written: " + e.getMessage());
        }
        if (current.rows >= FILE_ROWS) {
            prune();
        }
    }

    private RowFilter filter(FlowQuery query) {
        return RowFilter.of(query, clock.getAsLong() - maxMillis);
    }

    private List<HistoryFile> filesOf(RowFilter filter) {
        return files.stream()
                .filter(file -> file.finish > 0 && file.finish >= filter.since && file.start <= filter.until)
                .collect(Collectors.toList());
    }

    /** A page at a time, so that no file stays open when the reader loses interest. */
    private <T> Stream<T> read(RowFilter filter, HistoryFile.RowReader<T> reader) {
        String sql = "SELECT rowid, *" + filter.where() + " AND " + filter.order() + " < ? ORDER BY " + filter.order()
                + " DESC LIMIT " + PAGE;
        Deque<HistoryFile> left = new ArrayDeque<>(filesOf(filter));
        return Streams.stream(Iterators.concat(new AbstractIterator<Iterator<T>>() {
            private long before = Long.MAX_VALUE;

            @Override
            protected Iterator<T> computeNext() {
                if (left.isEmpty()) {
                    return endOfData();
                }
                List<T> page = query(
                        left.peek(),
                        sql,
                        ImmutableList.builder()
                                .addAll(filter.arguments)
                                .add(before)
                                .build(),
                        row -> {
                            before = row.getLong(1);
                            return reader.read(row);
                        });
                if (page.size() < PAGE) {
                    left.remove();
                    before = Long.MAX_VALUE;
                }
                return page.iterator();
            }
        }));
    }

    private <T> List<T> query(HistoryFile file, String sql, List<Object> arguments, HistoryFile.RowReader<T> reader) {
        try {
            return file.query(sql, arguments, reader);
        } catch (SQLException e) {
            if (files.contains(file)) {
                throw ApiException.unavailable(
                        "the history's file " + file.path + " cannot be read: " + e.getMessage());
            }
            return List.of(); // It has just been pruned.
        }
    }
}
