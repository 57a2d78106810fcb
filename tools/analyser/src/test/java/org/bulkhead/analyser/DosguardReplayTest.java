package org.bulkhead.analyser;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DosguardReplayTest {
    @TempDir
    private Path folder;

    @Test
    void findsAFloodOfPortsInALogThatIsOutOfOrder() throws IOException {
        JsonNode report = replay(i -> (1999 - i) / 1000.0 + ",10.0.0.66," + (2000 + i) + ",9");

        assertThat(report.get("flows").asInt()).isEqualTo(2000);
        assertThat(report.get("mitigations")).hasSize(1);
        assertThat(report.at("/mitigations/0/fields/0/source").asText()).isEqualTo("10.0.0.66");
        assertThat(report.at("/mitigations/0/fields/0").has("sourcePort")).isFalse();
    }

    @Test
    void tellsForgedSourcesFromACrowdByTheirConversations() throws IOException {
        IntFunction<String> oneFlowEach = i -> i / 1000.0 + ",10.1." + i / 250 + "." + i % 250 + ",5000,";

        assertThat(replay(i -> oneFlowEach.apply(i) + 1).get("mitigations")).hasSize(1);
        assertThat(replay(i -> oneFlowEach.apply(i) + 9).get("mitigations")).isEmpty();
        assertThat(replay(i -> oneFlowEach.apply(i) + 9, "--algorithm", "thesis")
                        .at("/mitigations/0/fields/0/destination")
                        .asText())
                .isEqualTo("10.0.1.10");
    }

    @Test
    void theSuggestedThresholdsLetTheSameTrafficPass() throws IOException {
        IntFunction<String> busy = i -> i / 400.0 + ",10.0.0.11," + (2000 + i) + ",9";
        JsonNode first = replay(busy);
        List<String> options = new ArrayList<>();
        first.get("suggested")
                .fields()
                .forEachRemaining(one -> options.add("--set=" + one.getKey() + "=" + one.getValue()));
        JsonNode second = replay(busy, options.toArray(String[]::new));

        assertThat(first.get("mitigations")).isNotEmpty();
        assertThat(second.get("mitigations")).isEmpty();
        assertThat(second.get("meters")).isEmpty();
    }

    @Test
    void aMistakeGivesOneLineAndAFailure() {
        StringWriter errors = new StringWriter();
        int status = AnalyserMain.commandLine()
                .setErr(new PrintWriter(errors, true))
                .execute("dosguard", "replay", "x", "--set", "treshold=5");

        assertThat(status).isEqualTo(1);
        assertThat(errors.toString())
                .startsWith("bulkhead: treshold: unknown field")
                .hasLineCount(1);
    }

    private JsonNode replay(IntFunction<String> row, String... options) throws IOException {
        List<String> lines = new ArrayList<>(List.of("time,src,sport,packets,dst,dport,proto"));
        IntStream.range(0, 2000).forEach(i -> lines.add(row.apply(i) + ",10.0.1.10,80,tcp"));
        List<String> words = new ArrayList<>(List.of("dosguard", "replay", "--json"));
        words.add(Files.write(folder.resolve("flows.csv"), lines).toString());
        words.addAll(List.of(options));
        StringWriter out = new StringWriter();
        assertThat(AnalyserMain.commandLine().setOut(new PrintWriter(out)).execute(words.toArray(String[]::new)))
                .isZero();
        return Json.parse(out.toString());
    }
}
