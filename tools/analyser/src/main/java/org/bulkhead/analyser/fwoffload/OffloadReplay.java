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
import java.util.stream.Collectors;
import org.bulkhead.analyser.trace.CapturedPacket;
import org.bulkhead.analyser.trace.Flow;
import org.bulkhead.analyser.trace.FlowSorter;
import org.bulkhead.analyser.trace.TraceReader;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;

/** Plays one file to the networks, and reports the scores for each table size under {@code sweep}. */
final class OffloadReplay implements TraceReader.Listener {
    private static final Duration MAX_DURATION = Duration.ofDays(366);
    private static final int MILLION = 1_000_000;

    private final List<SimulationGroup> networks;
    private final FlowSorter sorter;
    private final List<CapturePlayer> captures;
    private final Consumer<String> progress;
    private long packets;
    private long flows;
    private double instantBytes;

    private OffloadReplay(List<SimulationGroup> networks, FlowSorter sorter, Consumer<String> progress) {
        this.networks = networks;
        this.sorter = sorter;
        this.progress = progress;
        captures = networks.stream().map(CapturePlayer::new).collect(Collectors.toList());
    }

    static ObjectNode run(Path file, List<SimulationGroup> networks, Consumer<String> progress) {
        try (FlowSorter sorter = new FlowSorter()) {
            return new OffloadReplay(networks, sorter, progress).play(file);
        }
    }

    @Override
    public void packet(CapturedPacket packet) {
        captures.forEach(capture -> capture.play(packet));
        tell("Played", ++packets, "packets");
    }

    @Override
    public void flow(Flow flow) {
        if (flow.durationMicros > MAX_DURATION.toMillis() * 1000) {
            throw Problem.invalid(
                    "flow " + (flows + 1), "lasts longer than the limit of a year; durations must be in seconds");
        }
        for (SimulationGroup network : networks) {
            network.totals.flows++;
            network.totals.add(flow.start, flow.start + flow.durationMicros, flow.bytes);
        }
        instantBytes += flow.durationMicros == 0 && flow.packets != 1 ? flow.bytes : 0;
        sorter.add(flow);
        tell("Read", ++flows, "flows");
    }

    private ObjectNode play(Path file) {
        TraceReader trace = TraceReader.read(file, this);
        TraceTotals totals = networks.get(0).totals;
        List<String> warnings = new ArrayList<>(trace.warnings());
        if (flows > 0 && totals.bytes == 0) {
            throw Problem.invalid(file.toString(), "no flow has any bytes; it needs a column such as bytes or octets");
        }
        if (instantBytes > totals.bytes / 100) {
            warnings.add(ReplayFigures.format(
                    "%.0f%% of the bytes are in flows without a duration or an end, which no policy can catch",
                    100 * instantBytes / totals.bytes));
        }
        captures.forEach(CapturePlayer::closeSlot);
        Iterable<Flow> inOrder = sorter.inOrder();
        List<PolicyScore> scores = networks.parallelStream()
                .flatMap(network -> finish(network, inOrder).stream())
                .collect(Collectors.toList());
        Map<Integer, ArrayNode> byTable = new LinkedHashMap<>();
        for (PolicyScore score : scores) {
            byTable.computeIfAbsent(score.table, table -> Json.object().arrayNode())
                    .add(score.toJson(totals));
        }

        ObjectNode report = Json.object()
                .put("format", trace.format())
                .put("flows", totals.flows)
                .put("bytes", (long) totals.bytes)
                .put("seconds", totals.micros() / 1e6)
                .put("skipped", trace.skipped() + captures.get(0).skipped())
                .put("estimated", flows > 0);
        report.set("warnings", Json.strings(warnings));
        report.set("timing", networks.get(0).timing.toJson());
        networks.stream()
                .filter(network -> network.learner != null)
                .forEach(network -> report.set("model", Json.tree(network.learner.quality())));
        return report.set(
                "sweep",
                Json.array(
                        byTable.entrySet(),
                        one -> Json.object().put("table", one.getKey()).set("policies", one.getValue())));
    }

    private List<PolicyScore> finish(SimulationGroup network, Iterable<Flow> inOrder) {
        long played = 0;
        for (Flow flow : inOrder) {
            LoggedTransfer.play(flow, network);
            if (network == networks.get(0)) {
                tell("Played", ++played, "flows");
            }
        }
        return network.stop();
    }

    private void tell(String verb, long count, String things) {
        if (count % MILLION == 0) {
            progress.accept(verb + " " + count / MILLION + " million " + things);
        }
    }
}
