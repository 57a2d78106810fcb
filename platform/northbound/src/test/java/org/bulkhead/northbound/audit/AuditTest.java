package org.bulkhead.northbound.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditTest {
    private final List<AuditRecord> lines = new ArrayList<>();
    private final EventCoalescer folder = new EventCoalescer((event, count) -> lines.add(event.toRecord(0, count)));

    @TempDir
    Path directory;

    @Test
    void theFirstEventIsWrittenAtOnceAndItsRepeatsAsOneLine() {
        for (int i = 0; i < 1000; i++) {
            folder.add(denial("port 1", "same"), i);
        }
        assertThat(counts(lines)).containsExactly(1L);
        assertThat(counts(folder.unwritten())).containsExactly(999L);

        folder.advance(EventCoalescer.WINDOW_MILLIS);

        assertThat(counts(lines)).containsExactly(1L, 999L);
        assertThat(folder.unwritten()).isEmpty();
    }

    @Test
    void aVariedFloodIsCountedInFullAndHidesNoOtherOrigin() {
        for (int i = 0; i < 50_000; i++) {
            folder.add(denial("port 1", "scan " + i), 0);
        }
        folder.add(denial("port 2", "honest"), 0);
        folder.endWindow();

        assertThat(lines)
                .hasSize(EventCoalescer.KINDS_PER_ORIGIN + 2)
                .anyMatch(line -> line.message.contains("honest"));
        assertThat(counts(lines).stream().mapToLong(count -> count).sum()).isEqualTo(50_001);
    }

    @Test
    void aJournalKeepsTheNewestWithinItsSize() throws IOException {
        AuditJournal journal = new AuditJournal(directory, "denials", 1000, 3);
        for (int i = 0; i < 100; i++) {
            journal.append(denial("port 1", "line\nbreak").toRecord(i, i));
        }

        assertThat(directory.toFile().listFiles()).hasSize(3).allMatch(file -> file.length() <= 1000);
        assertThat(counts(Lists.newArrayList(journal.newestFirst())))
                .startsWith(99L, 98L)
                .hasSizeBetween(10, 20);
    }

    @Test
    void aLineCutByACrashCostsNoOther() throws IOException {
        new AuditJournal(directory, "changes", 1000, 3).append(denial("a", "b").toRecord(0, 1));
        Files.writeString(directory.resolve("changes-00000001.jsonl"), "{\"time\":\"20", StandardOpenOption.APPEND);

        AuditJournal reopened = new AuditJournal(directory, "changes", 1000, 3);
        reopened.append(denial("a", "b").toRecord(0, 2));

        assertThat(counts(Lists.newArrayList(reopened.newestFirst()))).containsExactly(2L, 1L);
    }

    private static AuditEvent denial(String from, String message) {
        return new AuditEvent(AuditEvent.Stream.DENIALS, "denial", new Actor("device", from), message);
    }

    private static List<Long> counts(List<AuditRecord> events) {
        return Lists.transform(events, event -> event.count);
    }
}
