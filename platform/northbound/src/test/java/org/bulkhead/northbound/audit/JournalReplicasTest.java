package org.bulkhead.northbound.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.runtime.api.ClusterMessage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalReplicasTest {
    private static final int FILES = 3;

    @TempDir
    Path folder;

    @Test
    void aNodeThatWasAwayGetsADeadNodesEventsFromAThird() throws IOException {
        JournalReplicas dead = node("dead");
        JournalReplicas third = node("third");
        JournalReplicas away = node("away");
        write("dead", 0, 2, 1_000);
        fetch(away, dead);
        write("dead", 2, 4, 1_000);
        fetch(third, dead);

        fetch(away, third);

        assertThat(numbers(away)).containsExactly(3, 2, 1, 0);
    }

    @Test
    void whatTwoNodesSendIsKeptOnceAndNeverByItsOrigin() throws IOException {
        JournalReplicas origin = node("origin");
        JournalReplicas copy = node("copy");
        JournalReplicas asker = node("asker");
        write("origin", 0, 1, 1_000);
        fetch(copy, origin);
        write("origin", 1, 2, 1_000);

        ClusterMessage ends = asker.ends();
        asker.add(copy.beyond(ends));
        asker.add(origin.beyond(ends));
        origin.add(copy.beyond(ends));

        assertThat(numbers(asker)).containsExactly(1, 0);
        assertThat(numbers(origin)).isEmpty();
    }

    @Test
    void aCopyKeepsNoMoreFilesThanItsJournal() throws IOException {
        JournalReplicas origin = node("origin");
        JournalReplicas copy = node("copy");
        for (int number = 0; number < 10; number++) {
            write("origin", number, number + 1, 30);
            fetch(copy, origin);
        }

        assertThat(numbers(copy)).containsExactly(9, 8, 7);
    }

    private JournalReplicas node(String name) throws IOException {
        return new JournalReplicas(folder.resolve(name), stream -> FILES);
    }

    private void write(String node, int from, int to, int fileBytes) throws IOException {
        AuditJournal journal = new AuditJournal(folder.resolve(node), "changes", fileBytes, FILES);
        for (int number = from; number < to; number++) {
            journal.append(AuditEvent.change("test", Actor.SYSTEM, "x").toRecord(0, number));
        }
    }

    private static void fetch(JournalReplicas asker, JournalReplicas other) {
        asker.add(other.beyond(asker.ends()));
    }

    private static List<Integer> numbers(JournalReplicas node) {
        return node.runs(AuditEvent.Stream.CHANGES).stream()
                .flatMap(Streams::stream)
                .map(event -> (int) event.count)
                .collect(Collectors.toList());
    }
}
