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
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BotReplayTest {
    @TempDir
    private Path folder;

    private final StringWriter errors = new StringWriter();

    @ParameterizedTest
    @CsvSource({"conn_state, SF, S0", "State, FSPA_FSPA, S_RA", "State, CON, REQ"})
    void eachLogsWordsForAnAnswerAreUnderstood(String column, String answered, String failed) throws IOException {
        Path log = log(
                "flows.csv",
                column,
                100,
                i -> i < 50 ? 30 * i + ",443,12,900," + answered : i + "," + i + ",2,100," + failed);

        JsonNode report = run("replay", log);

        assertThat(report.get("flows").asInt()).isEqualTo(100);
        assertThat(report.at("/hosts/0/address").asText()).isEqualTo("10.0.0.66");
        assertThat(report.at("/hosts/0/verdict").asText()).isEqualTo("bot");
        assertThat(report.findValuesAsText("detector")).containsExactlyInAnyOrder("beacon", "scan");
    }

    @Test
    void aTrainedModelTellsFlowsThatItHasNotSeen() throws IOException {
        Random random = new Random(1);
        IntFunction<String> bot = i -> 900 * random.nextDouble() + ",25," + (8 + random.nextInt(4)) + ","
                + (600 + random.nextInt(300)) + ",SF";
        IntFunction<String> honest = i -> 900 * random.nextDouble() + ",443," + (30 + random.nextInt(90)) + ","
                + (30_000 + random.nextInt(90_000)) + ",SF";
        Path model = folder.resolve("model.json");

        run(
                "train",
                "--bot=10.0.0.66=" + log("bot.csv", "conn_state", 200, bot),
                "--benign",
                log("honest.csv", "conn_state", 200, honest),
                "--output",
                model);

        assertThat(run("replay", "--model", model, log("a.csv", "conn_state", 100, bot))
                        .findValuesAsText("detector"))
                .containsExactly("model");
        assertThat(run("replay", "--model", model, log("b.csv", "conn_state", 100, honest))
                        .get("hosts"))
                .isEmpty();
    }

    @Test
    void trainingSaysWhatItLacks() throws IOException {
        Path log = log("few.csv", "conn_state", 5, i -> i + ",80,9,900,SF");

        run("train", "--bot=10.0.0.1=" + log, "--benign", log, "--output", folder.resolve("model"));
        run("train", "--bot=10.0.0.66=" + log, "--benign", log, "--output", folder.resolve("model"));
        run("replay", "--model", log, log);

        assertThat(errors.toString()).contains("10.0.0.1 opens no TCP or UDP flow", "each needs 100", "is not a model");
        assertThat(folder.resolve("model")).doesNotExist();
    }

    private Path log(String name, String state, int rows, IntFunction<String> row) throws IOException {
        List<String> lines = new ArrayList<>(List.of("time,dport,packets,bytes," + state + ",sport,src,dst,proto"));
        IntStream.range(0, rows)
                .forEach(i -> lines.add(row.apply(i) + "," + (40_000 + i) + ",10.0.0.66,203.0.113.1,tcp"));
        return Files.write(folder.resolve(name), lines);
    }

    private JsonNode run(String verb, Object... options) throws IOException {
        StringWriter out = new StringWriter();
        AnalyserMain.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(errors, true))
                .execute(Stream.concat(
                                Stream.of("botdetect", verb, "--json"),
                                Stream.of(options).map(Object::toString))
                        .toArray(String[]::new));
        return Json.parse(out.toString());
    }
}
