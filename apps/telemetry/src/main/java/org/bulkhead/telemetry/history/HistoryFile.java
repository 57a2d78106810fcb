package org.bulkhead.telemetry.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.runtime.api.Lifecycle;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;
import org.sqlite.jdbc4.JDBC4Connection;

/** One SQLite file of the history. Any thread may read it while one writes. */
final class HistoryFile {
    private static final int VERSION = 1;
    private static final List<String> SCHEMA = List.of(
            FlowRows.CREATE,
            "CREATE INDEX by_source ON flows (source)",
            "CREATE INDEX by_destination ON flows (destination)",
            "CREATE TABLE archive (kind, finish, json)",
            "CREATE TABLE span (start, finish)",
            "INSERT INTO span VALUES (" + Long.MAX_VALUE + ", 0)",
            "PRAGMA user_version = " + VERSION);
    private static final int CACHE_KILOBYTES = 32_000;

    final Path path;
    /** Its records lie between these times. */
    volatile long start = Long.MAX_VALUE;

    volatile long finish;
    int rows;
    private Connection writer;

    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private HistoryFile(Path path) {
        this.path = path;
    }

    static HistoryFile create(Path path) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
        config.setCacheSize(-CACHE_KILOBYTES);
        config.setGetGeneratedKeys(false);
        HistoryFile file = new HistoryFile(path);
        file.writer = file.connect(config);
        try (Statement statement = file.writer.createStatement()) {
            file.writer.setAutoCommit(false);
            for (String line : SCHEMA) {
                statement.execute(line);
            }
            file.writer.commit();
        } catch (SQLException e) {
            file.finishWriting();
            throw e;
        }
        return file;
    }

    static HistoryFile open(Path path) throws SQLException {
        HistoryFile file = new HistoryFile(path);
        int version = file.query("PRAGMA user_version", List.of(), row -> row.getInt(1))
                .get(0);
        if (version > VERSION) {
            throw new SQLException("it has format version " + version + ", and this release reads up to " + VERSION);
        }
        // A crash can fall between a file's creation and that of its tables.
        if (version > 0) {
            long[] span = file.query(
                            "SELECT * FROM span", List.of(), row -> new long[] {row.getLong(1), row.getLong(2)})
                    .get(0);
            file.start = span[0];
            file.finish = span[1];
        }
        return file;
    }

    /** Writes all of the rows, or none. */
    void insert(String sql, List<List<Object>> values, long first, long last) throws SQLException {
        try (PreparedStatement insert = writer.prepareStatement(sql);
                PreparedStatement span =
                        writer.prepareStatement("UPDATE span SET start = min(start, ?), finish = max(finish, ?)")) {
            for (List<Object> row : values) {
                bind(insert, row).addBatch();
            }
            insert.executeBatch();
            bind(span, List.of(first, last)).execute();
            writer.commit();
        }
        start = Math.min(start, first);
        finish = Math.max(finish, last);
        rows += values.size();
    }

    <T> List<T> query(String sql, List<Object> arguments, RowReader<T> reader) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.resetOpenMode(SQLiteOpenMode.CREATE);
        List<T> found = new ArrayList<>();
        try (Connection connection = connect(config);
                PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet row = bind(statement, arguments).executeQuery()) {
            while (row.next()) {
                found.add(reader.read(row));
            }
        }
        return found;
    }

    long bytes() {
        return parts().mapToLong(part -> part.toFile().length()).sum();
    }

    void finishWriting() {
        if (writer != null) {
            Lifecycle.quietly(writer);
            writer = null;
        }
    }

    void delete() throws IOException {
        finishWriting();
        for (Path part : parts().collect(Collectors.toList())) {
            Files.deleteIfExists(part);
        }
    }

    private Stream<Path> parts() {
        return Stream.of("-wal", "-shm", "").map(ending -> Path.of(path + ending));
    }

    /** Not through the driver, which registers itself with the JDK and so keeps this bundle's classes for ever. */
    private Connection connect(SQLiteConfig config) throws SQLException {
        return new JDBC4Connection("jdbc:sqlite:" + path, path.toString(), config.toProperties());
    }

    private static PreparedStatement bind(PreparedStatement statement, List<Object> values) throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            statement.setObject(i + 1, values.get(i));
        }
        return statement;
    }
}
