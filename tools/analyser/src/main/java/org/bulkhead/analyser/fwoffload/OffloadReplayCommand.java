package org.bulkhead.analyser.fwoffload;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.bulkhead.analyser.CommandOutput;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.api.OffloadSettings.Policy;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import picocli.CommandLine;

@CommandLine.Command(
        name = "replay",
        sortOptions = false,
        description = "Runs the live offload policies over a capture or a flow log, beside an all-knowing one.")
final class OffloadReplayCommand implements Runnable {
    private static final List<Integer> SWEEP = List.of(2, 8, 32, 128, 512, 2_048, 8_192);
    private static final int MAX_TABLES = 32;
    /** A trace names no services, and the policy and the budget have options of their own. */
    private static final String[] SETTABLE = {
        "idleMillis", "durationMillis", "thresholdBytes", "elephantBytes", "offloadPercent", "classifier"
    };

    @CommandLine.Parameters(
            paramLabel = "FILE",
            description = "pcap, pcapng, Zeek conn.log, Argus binetflow, nfdump CSV or other CSV; may be gzipped.")
    private Path file;

    @CommandLine.Option(
            names = "--table",
            paramLabel = "N",
            split = ",",
            description = "Room for N rules; a bypass takes two. Several sizes make a sweep."
                    + " Default: 1000, or with --report a sweep from 2 to 8192.")
    private List<Integer> tables;

    @CommandLine.Option(
            names = "--policy",
            paramLabel = "NAME",
            split = ",",
            description = "duration, bytes, baseline, sample-plus, first-packet, coupon or adaptive. Default: all.")
    private List<String> policies;

    @CommandLine.Option(
            names = "--report",
            paramLabel = "FILE.html",
            description = "Also write a page with the curves over the table sizes.")
    private Path page;

    @CommandLine.Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "A setting other than its default, such as classifier=forest.")
    private Map<String, String> properties = Map.of();

    @CommandLine.Mixin
    private ReplayTiming timing;

    @CommandLine.Mixin
    private CommandOutput output;

    @Override
    public void run() {
        timing.check();
        List<SimulationGroup> groups = SimulationGroup.of(simulations(), timing);
        if (page != null) {
            SweepPage.checkPlace(page, file);
        }
        OffloadReport report = OffloadReplay.run(file, groups, output::note);
        report.warnings.forEach(warning -> output.note("warning: " + warning));
        if (page != null) {
            new SweepPage(report, String.valueOf(file.getFileName())).write(page);
            output.note("Wrote " + page);
        }
        ObjectNode json = (ObjectNode) Json.tree(report);
        if (report.sweep.size() == 1) {
            json.setAll((ObjectNode) json.remove("sweep").get(0));
        }
        output.print(json, report.describe());
    }

    private List<OffloadSettings> simulations() {
        UserInput.of(properties).withFields(SETTABLE);
        List<Integer> usual = page == null ? List.of(OffloadSettings.DEFAULTS.tableBudget) : SWEEP;
        TreeSet<Integer> sizes = new TreeSet<>(tables == null ? usual : tables);
        if (sizes.isEmpty() || sizes.size() > MAX_TABLES) {
            throw ApiException.invalid("--table", "give from 1 to " + MAX_TABLES + " sizes");
        }
        List<OffloadSettings> simulations = new ArrayList<>();
        for (int size : sizes) {
            UserInput.named("--table", Integer.toString(size)).integer(0, OffloadSettings.MAX_TABLE);
            for (Policy policy : chosen()) {
                simulations.add(
                        OffloadSettings.read(properties).withPolicy(policy).withTableBudget(size));
            }
        }
        return simulations;
    }

    private List<Policy> chosen() {
        if (policies == null || policies.isEmpty()) {
            return List.of(Policy.values());
        }
        return policies.stream()
                .map(name -> UserInput.named("--policy", name).oneOf(Policy.class))
                .distinct()
                .collect(Collectors.toList());
    }
}
