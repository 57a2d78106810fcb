package org.bulkhead.ops.backup;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Version;

class BackupFileTest {
    @TempDir
    Path folder;

    private final StateSnapshot state = new StateSnapshot();

    @Test
    void whatIsWrittenComesBack() throws IOException {
        // A part of a large document can end in the middle of a character.
        state.stores.put("bulkhead-x-parts", Map.of("a\n", "caf\u00e9 \ud83d"));
        state.stores.put("bulkhead-x-empty", Map.of());
        state.settings.put("org.bulkhead.x.XManager", Map.of("size", "3"));
        state.wiring.put("org.bulkhead.x", Map.of("x", Json.object().put("port", 1)));

        assertThat(open(written()).state).usingRecursiveComparison().isEqualTo(state);
    }

    @Test
    void theSampleOfFormatOneOpens() throws IOException {
        try (InputStream sample = getClass().getResourceAsStream("/stored/backup-1.jsonl")) {
            BackupFile backup = open(sample.readAllBytes());

            assertThat(backup.state.stores.get("bulkhead-dosguard-settings")).containsKey("limits");
            assertThat(backup.state.settings).containsValue(Map.of("threshold", "300"));
            assertThat(backup.describe(new RestoreResult()).auditEvents).isEqualTo(1);
        }
    }

    @Test
    void lineEndsMayChangeButNothingMayFollowTheChecksum() throws IOException {
        state.stores.put("bulkhead-x-things", Map.of("key", "one\r\ntwo"));
        String text = new String(new GZIPInputStream(new ByteArrayInputStream(written())).readAllBytes(), US_ASCII);

        for (String copy : List.of(text.replace("\n", "\r\n"), text.strip(), text + "\r\n\n")) {
            assertThat(open(copy.getBytes(US_ASCII)).state.stores).isEqualTo(state.stores);
        }
        assertThatThrownBy(() -> open((text + "\n{}").getBytes(US_ASCII))).hasMessageContaining("checksum");
        for (int end = 0; end < text.strip().length(); end++) {
            byte[] cut = text.substring(0, end).getBytes(US_ASCII);
            assertThatThrownBy(() -> open(cut)).isInstanceOf(ApiException.class);
        }
    }

    @Test
    void noCutAndNoFlippedBitChangesWhatIsRead() throws IOException {
        state.stores.put("bulkhead-x-things", Map.of("key", "value"));
        byte[] whole = written();
        for (int at = 0; at < whole.length; at++) {
            byte[] cut = Arrays.copyOf(whole, at);
            assertThatThrownBy(() -> open(cut)).isInstanceOf(ApiException.class);
            byte[] flipped = whole.clone();
            flipped[at] ^= 4;
            try {
                // Gzip's header has fields that mean nothing.
                assertThat(open(flipped).state.stores).isEqualTo(state.stores);
            } catch (ApiException e) {
                assertThat(e).hasMessageStartingWith("backup: ");
            }
        }
    }

    @Test
    void aBackupCannotReachBeyondBulkhead() {
        for (String store : new String[] {"onos-flow-table", "bulkhead-../../etc/users"}) {
            state.stores.clear();
            state.stores.put(store, Map.of());
            assertThatThrownBy(() -> open(written())).hasMessageContaining("damaged at line 2");
        }
        state.stores.clear();
        state.settings.put("org.onosproject.net.flow.impl.FlowRuleManager", Map.of());
        assertThatThrownBy(() -> open(written())).hasMessageContaining("damaged at line 2");
    }

    private byte[] written() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        BackupWriter.write(out, "0.1.0", 0, state, Collections.emptyIterator());
        return out.toByteArray();
    }

    private BackupFile open(byte[] content) throws IOException {
        return new BackupFile(Files.write(folder.resolve("backup"), content), new Version("0.1.0"));
    }
}
