package org.bulkhead.common.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.bulkhead.common.cluster.Letter;
import org.bulkhead.common.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopiesTest {
    private static final int FILES = 3;

    @TempDir
    Path folder;

    @Test
    void aNodeThatWasAwayGetsADeadNodesEventsFromAThird() throws IOException {
        Copies dead = node("dead");
        Copies third = node("third");
        Copies away = node("away");
        write("dead", 0, 2, 1_000);
        fetch(away, dead);
        write("dead", 2, 4, 1_000);
        fetch(third, dead);

        fetch(away, third);

        assertThat(numbers(away)).containsExactly(3, 2, 1, 0);
    }

    @Test
    void whatTwoNodesSendIsKeptOnceAndNeverByItsOrigin() throws IOException {
        Copies origin = node("origin");
        Copies copy = node("copy");
        Copies asker = node("asker");
        write("origin", 0, 1, 1_000);
        fetch(copy, origin);
        write("origin", 1, 2, 1_000);

        Letter ends = asker.ends();
        asker.add(copy.beyond(ends));
        asker.add(origin.beyond(ends));
        origin.add(copy.beyond(ends));

        assertThat(numbers(asker)).containsExactly(1, 0);
        assertThat(numbers(origin)).isEmpty();
    }

    @Test
    void aCopyKeepsNoMoreFilesThanItsJournal() throws IOException {
        Copies origin = node("origin");
        Copies copy = node("copy");
        for (int number = 0; number < 10; number++) {
            write("origin", number, number + 1, 30);
            fetch(copy, origin);
        }

        assertThat(numbers(copy)).containsExactly(9, 8, 7);
    }

    private Copies node(String name) throws IOException {
        return new Copies(folder.resolve(name), stream -> FILES);
    }

    private void write(String node, int from, int to, int fileBytes) throws IOException {
        Journal journal = new Journal(folder.resolve(node), "changes", fileBytes, FILES);
        for (int number = from; number < to; number++) {
            journal.append(Json.object().put("time", "now").put("n", number));
        }
    }

    private static void fetch(Copies asker, Copies other) {
        asker.add(other.beyond(asker.ends()));
    }

    private static List<Integer> numbers(Copies node) {
        return node.runs(AuditEvent.Stream.CHANGES).stream()
                .flatMap(Streams::stream)
                .map(event -> event.get("n").asInt())
                .collect(Collectors.toList());
    }
}
