package org.bulkhead.analyser.dosguard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.bulkhead.analyser.CommandOutput;
import org.bulkhead.dosguard.analysis.PlanResult;
import org.bulkhead.dosguard.analysis.PlanSimulation;
import org.bulkhead.dosguard.analysis.ThresholdPlan;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;
import picocli.CommandLine;

@CommandLine.Command(
        name = "plan",
        sortOptions = false,
        description = "The chances of a false alarm and of a missed attack in one window, if flows arrive at random.")
final class ThresholdPlanCommand implements Runnable {
    @CommandLine.Option(names = "--hosts", required = true, description = "The number of honest hosts.")
    private String hosts;

    @CommandLine.Option(names = "--rate", required = true, description = "New flows a second from each of them.")
    private String rate;

    @CommandLine.Option(names = "--attack-rate", required = true, description = "New flows a second from the attacker.")
    private String attackRate;

    @CommandLine.Option(names = "--window", required = true, description = "The window in seconds.")
    private String window;

    @CommandLine.Option(names = "--threshold", description = "The count at which a cell raises the alarm.")
    private String threshold;

    @CommandLine.Option(names = "--error", description = "Find the thresholds that keep both chances at or below this.")
    private String error;

    @CommandLine.Option(
            names = "--simulate",
            paramLabel = "<windows>",
            description = "Also measure the figures, over this many windows of the real detector.")
    private String simulate;

    @CommandLine.Option(names = "--seed", defaultValue = "1", description = "The simulation's seed (default: 1).")
    private long seed;

    @CommandLine.Mixin
    private CommandOutput output;

    @Override
    public void run() {
        UserInput query = UserInput.of(Json.object()
                .put("hosts", hosts)
                .put("rate", rate)
                .put("attackRate", attackRate)
                .put("window", window)
                .put("threshold", threshold)
                .put("error", error));
        ThresholdPlan plan = new ThresholdPlan(query);
        PlanResult result = plan.solve();
        ObjectNode json = (ObjectNode) Json.tree(result);
        List<String> lines = result.describe();
        if (simulate != null) {
            int windows = UserInput.named("simulate", simulate).integer(1, 1_000_000);
            query.field("threshold").required();
            output.note("Simulating " + windows + " windows");
            PlanResult simulated = PlanSimulation.run(plan, windows, seed);
            json.putObject("simulated")
                    .put("windows", windows)
                    .put("seed", seed)
                    .setAll((ObjectNode) Json.tree(simulated));
            simulated.describe().forEach(line -> lines.add("simulated " + line));
        }
        output.print(json, lines);
    }
}
