package org.bulkhead.analyser.fwoffload;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.analyser.fwoffload.OffloadReport.TableResult;
import org.bulkhead.analyser.trace.CapturedPacket;
import org.bulkhead.analyser.trace.FlowSorter;
import org.bulkhead.analyser.trace.TraceReader;
import org.bulkhead.fwoffload.learn.ElephantLearner;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.runtime.api.ApiException;

/** Plays one file to the simulations, and reports their scores. */
final class OffloadReplay implements TraceReader.Listener {
    private static final Duration MAX_DURATION = Duration.ofDays(366);
    private static final int MILLION = 1_000_000;

    private final List<SimulationGroup> groups;
    private final FlowSorter sorter;
    private final List<CapturePlayer> captures;
    private final Consumer<String> progress;
    private long packets;
    private long flows;
    private double instantBytes;

    private OffloadReplay(List<SimulationGroup> groups, FlowSorter sorter, Consumer<String> progress) {
        this.groups = groups;
        this.sorter = sorter;
        this.progress = progress;
        captures = groups.stream().map(CapturePlayer::new).collect(Collectors.toList());
    }

    static OffloadReport run(Path file, List<SimulationGroup> groups, Consumer<String> progress) {
        try (FlowSorter sorter = new FlowSorter()) {
            return new OffloadReplay(groups, sorter, progress).play(file);
        }
    }

    @Override
    public void packet(CapturedPacket packet) {
        captures.forEach(capture -> capture.play(packet));
        reportProgress("Played", ++packets, "packets");
    }

    @Override
    public void flow(FlowRecord flow) {
        if (flow.durationMicros > MAX_DURATION.toMillis() * 1000) {
            throw ApiException.invalid(
                    "flow " + (flows + 1), "lasts longer than the limit of a year; durations must be in seconds");
        }
        for (SimulationGroup group : groups) {
            group.totals.flows++;
            group.totals.add(flow.start, flow.start + flow.durationMicros, flow.bytes);
        }
        instantBytes += flow.durationMicros == 0 && flow.packets != 1 ? flow.bytes : 0;
        sorter.add(flow);
        reportProgress("Read", ++flows, "flows");
    }

    private OffloadReport play(Path file) {
        TraceReader trace = TraceReader.read(file, this);
        TraceTotals totals = groups.get(0).totals;
        List<String> warnings = new ArrayList<>(trace.warnings());
        if (flows > 0 && totals.bytes == 0) {
            throw ApiException.invalid(
                    file.toString(), "no flow has any bytes; it needs a column such as bytes or octets");
        }
        if (instantBytes > totals.bytes / 100) {
            warnings.add(OffloadReport.format(
                    "%.0f%% of the bytes are in flows without a duration or an end, which no policy can catch",
                    100 * instantBytes / totals.bytes));
        }
        captures.forEach(CapturePlayer::closeSlot);
        Iterable<FlowRecord> inOrder = sorter.inOrder();
        List<PolicyScore> scores = groups.parallelStream()
                .flatMap(group -> finish(group, inOrder).stream())
                .collect(Collectors.toList());
        Map<Integer, TableResult> byTable = new LinkedHashMap<>();
        for (PolicyScore score : scores) {
            byTable.computeIfAbsent(score.table, table -> new TableResult(table, new ArrayList<>()))
                    .policies
                    .add(score.result(totals));
        }
        return OffloadReport.builder()
                .format(trace.format())
                .flows(totals.flows)
                .bytes((long) totals.bytes)
                .seconds(totals.micros() / 1e6)
                .skipped(trace.skipped() + captures.get(0).skipped())
                .estimated(flows > 0)
                .warnings(warnings)
                .timing(groups.get(0).timing)
                .model(groups.stream()
                        .flatMap(group -> Stream.ofNullable(group.learner))
                        .findAny()
                        .map(ElephantLearner::quality)
                        .orElse(null))
                .sweep(List.copyOf(byTable.values()))
                .build();
    }

    private List<PolicyScore> finish(SimulationGroup group, Iterable<FlowRecord> inOrder) {
        long played = 0;
        for (FlowRecord flow : inOrder) {
            LoggedTransfer.play(flow, group);
            if (group == groups.get(0)) {
                reportProgress("Played", ++played, "flows");
            }
        }
        return group.stop();
    }

    private void reportProgress(String verb, long count, String things) {
        if (count % MILLION == 0) {
            progress.accept(verb + " " + count / MILLION + " million " + things);
        }
    }
}
