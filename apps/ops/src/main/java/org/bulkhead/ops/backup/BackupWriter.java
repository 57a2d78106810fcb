package org.bulkhead.ops.backup;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.runtime.api.Json;

/** Writes a backup: gzipped lines of JSON, of which the first is a header and the last the checksum of the others. */
final class BackupWriter {
    static final String KIND = "bulkhead-backup";
    /** In format 1 the secrets were in the clear. */
    static final int FORMAT = 2;

    private final HashingOutputStream out;

    private BackupWriter(OutputStream out) {
        this.out = new HashingOutputStream(Hashing.sha256(), out);
    }

    static void write(OutputStream file, String release, long now, StateSnapshot state, Iterator<AuditRecord> events)
            throws IOException {
        try (OutputStream packed = new BufferedOutputStream(new GZIPOutputStream(file))) {
            BackupWriter writer = new BackupWriter(packed);
            writer.line(Json.object()
                    .put("kind", KIND)
                    .put("format", FORMAT)
                    .put("release", release)
                    .put("created", Json.time(now)));
            writer.state(state);
            while (events.hasNext()) {
                writer.line(Json.object().set("audit", Json.encode(events.next())));
            }
            packed.write(bytes(Json.object().put("sha256", writer.out.hash().toString())));
        }
    }

    private void state(StateSnapshot state) throws IOException {
        for (String store : state.stores.keySet()) {
            line(Json.object().put("shelf", store));
            for (Map.Entry<String, String> entry : state.stores.get(store).entrySet()) {
                line(Json.object()
                        .put("shelf", store)
                        .put("key", entry.getKey())
                        .put("value", entry.getValue()));
            }
        }
        for (String component : state.settings.keySet()) {
            ObjectNode line = Json.object().put("component", component);
            state.settings.get(component).forEach(line.putObject("settings")::put);
            line(line);
        }
        for (String app : state.wiring.keySet()) {
            ObjectNode line = Json.object().put("app", app);
            line.putObject("wiring").setAll(state.wiring.get(app));
            line(line);
        }
    }

    private void line(JsonNode record) throws IOException {
        out.write(bytes(record));
    }

    private static byte[] bytes(JsonNode record) {
        return (Json.ascii(record) + "\n").getBytes(US_ASCII);
    }
}
