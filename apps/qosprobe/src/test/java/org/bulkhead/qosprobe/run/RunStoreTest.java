package org.bulkhead.qosprobe.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import org.bulkhead.qosprobe.ProbeFixtures;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeProfile;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.SwitchModel;
import org.bulkhead.qosprobe.profile.SwitchResults;
import org.bulkhead.qosprobe.report.ReportFile;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.southbound.api.SwitchProfile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RunStoreTest {
    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    private final Map<String, String> runs = new ConcurrentHashMap<>();
    private final Map<String, String> profiles = new ConcurrentHashMap<>();

    @AfterEach
    void stop() {
        writer.shutdownNow();
    }

    @Test
    void version1IsStillRead() throws IOException {
        RunStore store = sample();

        assertThat(store.withSeries(9)
                        .orElseThrow()
                        .trials
                        .get(0)
                        .series
                        .get("throughput")
                        .get("flow 1"))
                .hasSize(36);
        SwitchProfile profile = store.profiles().get(ProbeFixtures.SWITCH).conclusion(Optional.empty());
        assertThat(profile.fitness).isEqualTo(SwitchProfile.Fitness.FIT);
        assertThat(profile.queueSelection).contains(SwitchProfile.QueueSelection.DSCP);
    }

    @Test
    void version1IsWrittenBackUnchanged() throws IOException {
        RunStore store = sample();
        JsonNode before = Json.parse(runs.get("9")).get("value");
        StoredRun after = StoredRun.of(store.withSeries(9).orElseThrow());

        assertThat(Json.encode(after.summary)).hasToString(before.get("summary").toString());
        assertThat(after.details).isEqualTo(before.get("details").asText());
        assertThat(Json.encode(store.profiles().get(ProbeFixtures.SWITCH)))
                .hasToString(Json.parse(profiles.get(ProbeFixtures.SWITCH.toString()))
                        .get("value")
                        .toString());
    }

    @Test
    void aRunThatACrashCutShortIsInconclusiveAndInNoProfile() {
        RunStore before = open();
        before.begin(ProbeFixtures.run(1, "guarantee", 1, ProbeFinding.AS_PROMISED).toBuilder()
                .verdict(null)
                .finding(null)
                .build());
        before.flush();

        RunStore after = open();

        assertThat(after.summaries().map(run -> run.state + " " + run.verdict))
                .containsExactly("interrupted inconclusive");
        assertThat(after.profiles()).isEmpty();
    }

    @Test
    void oldRunsGoUnlessAProfileRefersToThem() {
        RunStore store = open();
        for (int id = 1; id <= RunStore.KEPT_RUNS + 5; id++) {
            ProbeFinding finding = id == 1 ? ProbeFinding.AS_PROMISED : ProbeFinding.AGENT_LOST;
            store.end(ProbeFixtures.run(id, "guarantee", 1, finding), finding.because("."), 0);
        }
        store.flush();

        assertThat(runs).hasSize(RunStore.KEPT_RUNS + 1).containsKeys("1", "6").doesNotContainKey("5");
    }

    @Test
    void whatASwitchCallsItselfStaysTextInEveryExport() throws IOException {
        String firmware = "=1+1,<script>\"";
        ProbeRun run = sample().withSeries(9).orElseThrow().toBuilder()
                .make(new SwitchModel("Acme", "S1", firmware))
                .build();
        List<ProbeProfile> profile =
                List.of(SwitchResults.of(run).toProfile(ProbeFixtures.SWITCH, "<b>", Optional.empty()));
        Function<ReportFile.Format, String> export = format -> ReportFile.of(format, profile, List.of(run), 0).text;

        assertThat(export.apply(ReportFile.Format.CSV))
                .contains(",\"'=1+1,<script>\"\"\",", ",\"flow1Kbps\",\"kbit/s\",8957,,,1,0\r\n");
        assertThat(export.apply(ReportFile.Format.HTML))
                .contains("&lt;script&gt;", "<polyline")
                .doesNotContain("<script", "<b>", "src=", "href=", "NaN");
        // Five quantities of two flows, in 36 steps.
        assertThat(export.apply(ReportFile.Format.SERIES).lines()).hasSize(1 + 5 * 2 * 36);
        assertThat(Json.parse(export.apply(ReportFile.Format.JSON))
                        .at("/runs/0/make/firmware")
                        .asText())
                .isEqualTo(firmware);
    }

    private RunStore sample() throws IOException {
        JsonNode stores =
                Json.parse(Resources.toString(Resources.getResource("stored/v1/stores.json"), StandardCharsets.UTF_8));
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

    private RunStore open() {
        return new RunStore(ProbeFixtures.store(runs, writer), ProbeFixtures.store(profiles, writer), 0);
    }
}
