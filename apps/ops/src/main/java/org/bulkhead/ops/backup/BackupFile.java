package org.bulkhead.ops.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.bulkhead.northbound.api.AuditArchive;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.StoreRegistry;
import org.osgi.framework.Version;

/** A backup that has been read to its end and found whole. Its state is in memory, and its audit log is not. */
final class BackupFile {
    private static final long MAX_STATE_BYTES = 128 << 20;
    /** A backup may name nothing that is ONOS's or another app's. */
    private static final String OURS = "org\\.bulkhead\\.[\\w.]{1,200}";

    final StateSnapshot state = new StateSnapshot();
    private final Path path;
    private final JsonNode header;
    private long events;

    /** Throws an {@code ApiException} if the file is damaged, or newer than this release. */
    BackupFile(Path path, Version release) throws IOException {
        this.path = path;
        try (BackupReader lines = new BackupReader(path)) {
            header = lines.hasNext() ? lines.next() : Json.object();
            try {
                checkHeader(release);
                long stateBytes = 0;
                for (long read = 0; lines.hasNext(); read = lines.bytesRead()) {
                    stateBytes += take(lines.next()) ? lines.bytesRead() - read : 0;
                    if (stateBytes > MAX_STATE_BYTES) {
                        throw ApiException.tooLarge(
                                "backup: more state than the limit of " + MAX_STATE_BYTES + " bytes");
                    }
                }
            } catch (IllegalArgumentException | DateTimeParseException e) {
                throw lines.damaged("not a record of format " + BackupWriter.FORMAT);
            }
        }
    }

    String created() {
        return header.get("created").asText();
    }

    boolean hasSecretsInTheClear() {
        return header.get("format").asInt() == 1;
    }

    RestoreResult describe(RestoreResult result) {
        result.created = created();
        result.release = header.get("release").asText();
        result.stores = new TreeMap<>(Maps.transformValues(state.stores, Map::size));
        result.auditEvents = events;
        return result;
    }

    /** Returns how many events were new to the log. */
    long addEventsTo(AuditArchive archive) throws IOException {
        long added = 0;
        for (AuditEvent.Stream stream : AuditEvent.Stream.values()) {
            try (BackupReader lines = new BackupReader(path)) {
                Iterator<AuditRecord> all =
                        Iterators.transform(Iterators.filter(lines, line -> line.has("audit")), BackupFile::event);
                added += archive.adopt(stream, Iterators.filter(all, event -> event.stream.equals(stream.toString())));
            }
        }
        return added;
    }

    private void checkHeader(Version release) {
        text(header, "kind", BackupWriter.KIND);
        int format = header.required("format").asInt();
        if (format < 1 || format > BackupWriter.FORMAT) {
            throw ApiException.invalid(
                    "backup",
                    "has format " + format + ", and this release reads up to " + BackupWriter.FORMAT
                            + "; install the release that wrote it");
        }
        Version writer = Version.parseVersion(text(header, "release", "[0-9.]+"));
        if (writer.compareTo(release) > 0) {
            throw ApiException.invalid(
                    "backup", "was written by release " + writer + ", and this is " + release + "; upgrade first");
        }
        Instant.parse(text(header, "created", ".+"));
    }

    /** Returns whether the record is part of the state. */
    private boolean take(JsonNode record) {
        if (record.has("audit")) {
            text(record.get("audit"), "time", "[0-9]{4}-.+");
            event(record).epochMillis();
            events++;
            return false;
        }
        if (record.has("shelf")) {
            Map<String, String> store =
                    state.stores.computeIfAbsent(text(record, "shelf", StoreRegistry.NAME), any -> new HashMap<>());
            if (record.has("key")) {
                store.put(text(record.get("key")), text(record.required("value")));
            }
        } else if (record.has("component")) {
            state.settings.put(text(record, "component", OURS), fields(record.required("settings"), BackupFile::text));
        } else {
            state.wiring.put(text(record, "app", OURS), fields(record.required("wiring"), value -> value));
        }
        return true;
    }

    private static AuditRecord event(JsonNode line) {
        return Json.decode(line.get("audit"), AuditRecord.class);
    }

    private static <T> Map<String, T> fields(JsonNode object, Function<JsonNode, T> reader) {
        Map<String, T> fields = new TreeMap<>();
        object.fields().forEachRemaining(field -> fields.put(field.getKey(), reader.apply(field.getValue())));
        return fields;
    }

    private static String text(JsonNode record, String field, String pattern) {
        String text = text(record.required(field));
        if (!text.matches(pattern)) {
            throw new IllegalArgumentException(field);
        }
        return text;
    }

    private static String text(JsonNode value) {
        if (!value.isTextual()) {
            throw new IllegalArgumentException("not a string");
        }
        return value.textValue();
    }
}
