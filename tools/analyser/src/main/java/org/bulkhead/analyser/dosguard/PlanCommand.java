package org.bulkhead.analyser.dosguard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.bulkhead.analyser.Output;
import org.bulkhead.dosguard.analysis.Plan;
import org.bulkhead.dosguard.analysis.Simulation;
import org.bulkhead.northbound.api.Input;
import picocli.CommandLine;

@CommandLine.Command(
        name = "plan",
        sortOptions = false,
        description = "The chances of a false alarm and of a missed attack in one window, if flows arrive at random.")
final class PlanCommand implements Runnable {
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
    private Output output;

    @Override
    public void run() {
        Input question = Plan.question(hosts, rate, attackRate, window, threshold, error);
        ObjectNode answer = Plan.answer(question);
        List<String> lines = Plan.describe(answer);
        if (simulate != null) {
            int windows = Input.named("simulate", simulate).integer(1, 1_000_000);
            int level = question.field("threshold").integer(1, Integer.MAX_VALUE);
            output.note("Simulating " + windows + " windows");
            answer.set("simulated", Simulation.run(Plan.read(question), level, windows, seed));
            Plan.describe(answer.get("simulated")).forEach(line -> lines.add("simulated " + line));
        }
        output.print(answer, lines);
    }
}
