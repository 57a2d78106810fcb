package org.bulkhead.analyser.fwoffload;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.bulkhead.analyser.trace.Flow;
import org.bulkhead.analyser.trace.FlowSorter;
import org.bulkhead.analyser.trace.Packet;
import org.bulkhead.analyser.trace.Trace;
import org.bulkhead.common.Problem;
import org.bulkhead.common.json.Json;

/** Plays one file to a network, and reports the scores for each table size under {@code sweep}. */
final class Replay implements Trace.Listener {
    private static final Duration MAX_DURATION = Duration.ofDays(366);
    private static final int MILLION = 1_000_000;

    private final Network network;
    private final FlowSorter sorter;
    private final CapturePlayer capture;
    private final Consumer<String> progress;
    private long packets;
    private long flows;
    private long played;
    private double instantBytes;

    private Replay(Network network, FlowSorter sorter, Consumer<String> progress) {
        this.network = network;
        this.sorter = sorter;
        this.progress = progress;
        capture = new CapturePlayer(network);
    }

    static ObjectNode run(Path file, Network network, Consumer<String> progress) {
        try (FlowSorter sorter = new FlowSorter()) {
            return new Replay(network, sorter, progress).play(file);
        }
    }

    @Override
    public void packet(Packet packet) {
        capture.play(packet);
        tell("Played", ++packets, "packets");
    }

    @Override
    public void flow(Flow flow) {
        if (flow.durationMicros > MAX_DURATION.toMillis() * 1000) {
            throw Problem.invalid(
                    "flow " + (flows + 1), "lasts longer than the limit of a year; durations must be in seconds");
        }
        network.totals.flows++;
        network.totals.add(flow.start, flow.start + flow.durationMicros, flow.bytes);
        instantBytes += flow.durationMicros == 0 && flow.packets != 1 ? flow.bytes : 0;
        sorter.add(flow);
        tell("Read", ++flows, "flows");
    }

    private ObjectNode play(Path file) {
        Trace trace = Trace.read(file, this);
        Totals totals = network.totals;
        List<String> warnings = new ArrayList<>(trace.warnings());
        if (flows > 0 && totals.bytes == 0) {
            throw Problem.invalid(file.toString(), "no flow has any bytes; it needs a column such as bytes or octets");
        }
        if (instantBytes > totals.bytes / 100) {
            warnings.add(Figures.format(
                    "%.0f%% of the bytes are in flows without a duration or an end, which no policy can catch",
                    100 * instantBytes / totals.bytes));
        }
        sorter.inOrder().forEachRemaining(flow -> {
            LoggedTransfer.play(flow, network);
            tell("Played", ++played, "flows");
        });
        capture.closeSlot();
        Map<Integer, ArrayNode> byTable = new LinkedHashMap<>();
        for (Score score : network.stop()) {
            byTable.computeIfAbsent(score.table, table -> Json.object().arrayNode())
                    .add(score.toJson(totals));
        }

        ObjectNode report = Json.object()
                .put("format", trace.format())
                .put("flows", totals.flows)
                .put("bytes", (long) totals.bytes)
                .put("seconds", totals.micros() / 1e6)
                .put("skipped", trace.skipped() + capture.skipped())
                .put("estimated", flows > 0);
        report.set("warnings", Json.strings(warnings));
        report.set("timing", network.timing.toJson());
        report.set("model", network.learner.quality());
        return report.set(
                "sweep",
                Json.array(
                        byTable.entrySet(),
                        one -> Json.object().put("table", one.getKey()).set("policies", one.getValue())));
    }

    private void tell(String verb, long count, String things) {
        if (count % MILLION == 0) {
            progress.accept(verb + " " + count / MILLION + " million " + things);
        }
    }
}
