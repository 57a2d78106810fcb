package org.bulkhead.analyser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.BaseEncoding;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OffloadReplayTest {
    private static final String HEADER = "time,duration,sport,dport,packets,bytes,proto,src,dst";

    @TempDir
    private Path folder;

    private final StringWriter errors = new StringWriter();

    @Test
    void chargesTheWaitForACountAndForTheInstallation() throws IOException {
        Path log = log(List.of("0,10,5000,80,10000,10000000"));
        String options = "--policy bytes --set thresholdBytes=100000 --install-millis ";

        assertThat(bytes(replay(log, options + 50), 0)).as("at 128 KiB + 50 ms").isCloseTo(0.982, within(0.001));
        assertThat(bytes(replay(log, options + 850), 0)).isCloseTo(0.902, within(0.001));
        assertThat(bytes(replay(log, options + "0 --no-size-steps --count-millis 5000"), 0))
                .isCloseTo(0.5, within(0.001));
    }

    @Test
    void theIdealTableHoldsTheFasterOfTwo() throws IOException {
        Path log = log(List.of("0,10,5000,80,1000,1000000", "2,5,5001,80,3000,3000000"));
        JsonNode ideal = replay(log, "--table 3 --policy bytes").at("/policies/1");

        assertThat(ideal.get("name").asText()).isEqualTo("ideal");
        assertThat(ideal.get("offloadedByteShare").asDouble()).isEqualTo(3.5 / 4);
        assertThat(ideal.get("meanOccupancy").asDouble()).isEqualTo(2);
    }

    @Test
    void aPredictionKnowsOnlyConnectionsThatHaveEnded() throws IOException {
        List<String> oneAfterAnother = new ArrayList<>();
        List<String> allAtOnce = new ArrayList<>();
        for (int i = 0; i < 1_000; i++) {
            String rest = "," + (2_000 + i) + (i % 5 == 0 ? ",22,1000,1000000" : ",80,5,500");
            oneAfterAnother.add(i + ",5" + rest);
            allAtOnce.add(i / 1000.0 + ",5" + rest);
        }
        assertThat(bytes(replay(log(oneAfterAnother), "--policy first-packet"), 0))
                .isBetween(0.7, 0.86);
        assertThat(bytes(replay(log(allAtOnce), "--policy first-packet"), 0)).isZero();
    }

    @Test
    void noPolicyExceedsTheTableOrTheIdealOrDependsOnTheOthersOrOnTheRowsOrder() throws IOException {
        Random random = new Random(1);
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < 2_000; i++) {
            int packets = (int) (2 / (random.nextDouble() + 1e-4));
            rows.add(i / 20.0 + "," + random.nextInt(20) + "," + (2_000 + i) + ",80," + packets + "," + packets * 900);
        }
        JsonNode all = replay(log(rows), "--table 9");
        assertThat(all.get("policies")).hasSize(8).allSatisfy(policy -> {
            assertThat(policy.get("peakOccupancy").asInt()).isLessThanOrEqualTo(8);
            assertThat(policy.get("offloadedByteShare").asDouble()).isBetween(0.0, bytes(all, 7));
        });

        Collections.shuffle(rows, random);
        assertThat(replay(log(rows), "--table 9,100 --policy adaptive").at("/sweep/0/policies/0"))
                .isEqualTo(all.at("/policies/6"));
    }

    @Test
    void aCaptureIsPlayedPacketByPacketInBothDirectionsAndUnderTags() throws IOException {
        ByteBuffer pcap = ByteBuffer.allocate(10_000).putInt(0xa1b2c3d4).putInt(0x20004);
        pcap.putLong(0).putInt(0xffff).putInt(1);
        for (int i = 0; i < 100; i++) {
            String ends = i % 2 == 0 ? "0a00000b0a00010a13880050" : "0a00010a0a00000b00501388";
            byte[] frame = BaseEncoding.base16()
                    .lowerCase()
                    .decode("00".repeat(12) + "88a80001810000020800450003e80000000040110000" + ends + "03d40000");
            pcap.putInt(i / 10).putInt(i % 10 * 100_000).putInt(frame.length).putInt(1_022);
            pcap.put(frame);
        }
        Path file = Files.write(folder.resolve("trace"), Arrays.copyOf(pcap.array(), pcap.position()));
        JsonNode report = replay(file, "--policy bytes,adaptive");

        assertThat(report.get("flows").asInt()).isEqualTo(1);
        assertThat(report.get("bytes").asInt()).isEqualTo(100_000);
        assertThat(bytes(report, 0)).as("counted at 16 KiB").isEqualTo(0.83);
        assertThat(bytes(report, 1)).as("counted at 8 KiB").isEqualTo(0.91);
    }

    @Test
    void theReportHasACurveForEachPolicyAndShowsTheFilesNameAsText() throws IOException {
        Path log = Files.move(log(List.of("0,10,5000,80,1000,1000000")), folder.resolve("<script>.csv"));
        Path page = folder.resolve("sweep.html");

        assertThat(replay(log, "--report " + page).get("sweep")).hasSize(7);
        assertThat(Files.readString(page)).contains("&lt;script&gt;.csv").doesNotContain("<script", "NaN");
        assertThat(Files.readString(page).split("<polyline")).hasSize(3 * 8 + 1);
    }

    @Test
    void aLargeFlowWithoutADurationGivesAWarning() throws IOException {
        Path log = log(List.of("0,,5000,80,1000,1000000", "0,9,5001,80,3000,3000000"));

        assertThat(replay(log, "--table 8").at("/warnings/0").asText()).startsWith("25% of the bytes");
    }

    @Test
    void mistakesAreNamed() throws IOException {
        Path log = log(List.of("0,10,5000,80,1000,1000000"));

        assertThat(refusal(log, "--policy best")).contains("--policy", "sample-plus");
        assertThat(refusal(log, "--table -2")).contains("--table");
        assertThat(refusal(log, "--report " + log)).contains("the trace itself");
        assertThat(refusal(log(List.of("0,10,5000,80,1000,")), "--table 2")).contains("no flow has any bytes");
        assertThat(refusal(log(List.of("0,1e12,5000,80,9,9")), "--table 2")).contains("longer than the limit");
    }

    private static double bytes(JsonNode report, int policy) {
        return report.get("policies").get(policy).get("offloadedByteShare").asDouble();
    }

    private Path log(List<String> rows) throws IOException {
        List<String> lines = new ArrayList<>(List.of(HEADER));
        rows.forEach(row -> lines.add(row + ",tcp,10.0.0.11,10.0.1.10"));
        return Files.write(folder.resolve("flows.csv"), lines);
    }

    private JsonNode replay(Path file, String options) throws IOException {
        StringWriter out = new StringWriter();
        assertThat(run(file, options, out)).as(errors::toString).isZero();
        return Json.parse(out.toString());
    }

    private String refusal(Path file, String options) {
        errors.getBuffer().setLength(0);
        assertThat(run(file, options, new StringWriter())).isEqualTo(1);
        return errors.toString();
    }

    private int run(Path file, String options, StringWriter out) {
        List<String> words = new ArrayList<>(List.of("fwoffload", "replay", "--json", file.toString()));
        words.addAll(List.of(options.split(" ")));
        return AnalyserMain.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(errors, true))
                .execute(words.toArray(String[]::new));
    }
}
