package org.bulkhead.analyser.dosguard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.bulkhead.analyser.CommandOutput;
import org.bulkhead.analyser.trace.TraceReader;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.northbound.api.TextTable;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;
import picocli.CommandLine;

@CommandLine.Command(
        name = "replay",
        sortOptions = false,
        description = "Runs the live detector over a capture or a flow log, and suggests thresholds for that traffic.")
final class DosguardReplayCommand implements Runnable {
    enum Algorithm {
        DOSGUARD,
        THESIS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @CommandLine.Parameters(
            paramLabel = "FILE",
            description = "pcap, pcapng, Zeek conn.log, Argus binetflow, nfdump CSV or other CSV; may be gzipped.")
    private Path file;

    @CommandLine.Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "A setting other than its default, such as threshold=400.")
    private Map<String, String> properties = Map.of();

    @CommandLine.Option(
            names = "--ports",
            defaultValue = "guess",
            description = "Which senders share a switch port: one (all of them), each (none), or guess (the default:"
                    + " those that appear only once and get no answer, as forged ones do).")
    private String ports;

    @CommandLine.Option(
            names = "--algorithm",
            defaultValue = "dosguard",
            description = "dosguard (the default), or thesis for the literal algorithm as a baseline.")
    private String algorithm;

    @CommandLine.Mixin
    private CommandOutput output;

    @Override
    public void run() {
        UserInput.of(properties)
                .withFields(Json.fieldsOf(DosguardSettings.class).toArray(String[]::new));
        DosguardSettings settings = DosguardSettings.read(properties);
        PacketInTrace.Ports layout = UserInput.named("--ports", ports).oneOf(PacketInTrace.Ports.class);
        boolean literal = UserInput.named("--algorithm", algorithm).oneOf(Algorithm.class) == Algorithm.THESIS;

        PacketInTrace arrivals = new PacketInTrace(layout, output::note);
        TraceReader trace = TraceReader.read(file, arrivals);
        trace.warnings().forEach(warning -> output.note("warning: " + warning));
        ObjectNode report = Json.object()
                .put("format", trace.format())
                .put("flows", arrivals.flows())
                .put("skipped", trace.skipped());
        report.set("warnings", Json.tree(trace.warnings()));
        DosguardReplay replay = new DosguardReplay(arrivals.inOrder());
        report.setAll(literal ? replay.literal() : replay.guarded(settings));
        report.setAll(replay.suggest(properties));
        output.print(report, describe(report));
    }

    private static List<String> describe(JsonNode report) {
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                "flows: %s   drops: %s   only metered: %s",
                report.get("flows"),
                report.get("mitigations").size(),
                report.path("meters").size()));
        for (String list : List.of("mitigations", "meters")) {
            if (report.path(list).size() > 0) {
                lines.add("");
                lines.addAll(TextTable.of(report.get(list), List.of("started", "action", "signal", "rate", "fields")));
            }
        }
        lines.add("");
        lines.add(String.format("%-20s%8s%11s", "SETTING", "PEAK", "SUGGESTED"));
        report.get("peaks")
                .fieldNames()
                .forEachRemaining(name -> lines.add(String.format(
                        "%-20s%8s%11s",
                        name,
                        report.get("peaks").get(name),
                        report.get("suggested").get(name))));
        lines.add("The suggestions take all of this traffic for honest.");
        return lines;
    }
}
