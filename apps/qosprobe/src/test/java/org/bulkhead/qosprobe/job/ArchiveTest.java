package org.bulkhead.qosprobe.job;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import org.bulkhead.qosprobe.Samples;
import org.bulkhead.qosprobe.analysis.Finding;
import org.bulkhead.qosprobe.profile.Make;
import org.bulkhead.qosprobe.profile.Profile;
import org.bulkhead.qosprobe.report.Export;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.southbound.api.SwitchProfile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArchiveTest {
    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    private final Map<String, String> runs = new ConcurrentHashMap<>();
    private final Map<String, String> profiles = new ConcurrentHashMap<>();

    @AfterEach
    void stop() {
        writer.shutdownNow();
    }

    @Test
    void version1IsStillRead() throws IOException {
        Archive archive = sample();

        assertThat(archive.withSeries(9).orElseThrow().at("/trials/0/series/throughput/flow 1"))
                .hasSize(36);
        SwitchProfile profile = archive.profiles().get(Samples.SWITCH).conclusion(Optional.empty());
        assertThat(profile.fitness).isEqualTo(SwitchProfile.Fitness.FIT);
        assertThat(profile.queueSelection).contains(SwitchProfile.QueueSelection.DSCP);
    }

    @Test
    void aRunThatACrashCutShortIsInconclusiveAndInNoProfile() {
        Archive before = open();
        before.begin(Samples.run(1, "guarantee", 1, Finding.AS_PROMISED).without(List.of("verdict", "finding")));
        before.flush();

        Archive after = open();

        assertThat(after.summaries()
                        .map(run -> run.get("state").asText() + " "
                                + run.get("verdict").asText()))
                .containsExactly("interrupted inconclusive");
        assertThat(after.profiles()).isEmpty();
    }

    @Test
    void oldRunsGoUnlessAProfileRestsOnThem() {
        Archive archive = open();
        for (int id = 1; id <= Archive.KEPT_RUNS + 5; id++) {
            Finding finding = id == 1 ? Finding.AS_PROMISED : Finding.AGENT_LOST;
            archive.end(Samples.run(id, "guarantee", 1, finding), finding.because("."), Json.object(), 0);
        }
        archive.flush();

        assertThat(runs).hasSize(Archive.KEPT_RUNS + 1).containsKeys("1", "6").doesNotContainKey("5");
    }

    @Test
    void whatASwitchCallsItselfStaysTextInEveryExport() throws IOException {
        String firmware = "=1+1,<script>\"";
        ObjectNode run = (ObjectNode) sample().withSeries(9).orElseThrow();
        run.set("make", new Make("Acme", "S1", firmware).toJson());
        List<JsonNode> profile = List.of(Profile.of(run).toJson(Samples.SWITCH, "<b>", Optional.empty()));
        Function<Export.Format, String> export = format -> Export.of(format, profile, List.of(run), 0).text;

        assertThat(export.apply(Export.Format.CSV))
                .contains(",\"'=1+1,<script>\"\"\",", ",flow1Kbps,kbit/s,8957,,,1,0\r\n");
        assertThat(export.apply(Export.Format.HTML))
                .contains("&lt;script&gt;", "<polyline")
                .doesNotContain("<script", "<b>", "src=", "href=", "NaN");
        // Five quantities of two flows, in 36 steps.
        assertThat(export.apply(Export.Format.SERIES).lines()).hasSize(1 + 5 * 2 * 36);
        assertThat(Json.parse(export.apply(Export.Format.JSON))
                        .at("/runs/0/make/firmware")
                        .asText())
                .isEqualTo(firmware);
    }

    private Archive sample() throws IOException {
        JsonNode stores =
                Json.parse(Resources.toString(Resources.getResource("stored/v1/shelves.json"), StandardCharsets.UTF_8));
        stores.get("runs")
                .fields()
                .forEachRemaining(
                        entry -> runs.put(entry.getKey(), entry.getValue().asText()));
        stores.get("profiles")
                .fields()
                .forEachRemaining(
                        entry -> profiles.put(entry.getKey(), entry.getValue().asText()));
        return open();
    }

    private Archive open() {
        return new Archive(store(runs), store(profiles), 0);
    }

    private RecordStore store(Map<String, String> entries) {
        KeyValueStore store = new KeyValueStore() {
            @Override
            public Map<String, String> readAll() {
                return Map.copyOf(entries);
            }

            @Override
            public CompletableFuture<?> write(String key, String value) {
                return CompletableFuture.completedFuture(entries.compute(key, (any, old) -> value));
            }
        };
        return new RecordStore(store, 1, writer);
    }
}
