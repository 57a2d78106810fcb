package org.bulkhead.dosguard.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.analysis.PlanResult;
import org.bulkhead.dosguard.analysis.ThresholdPlan;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.runtime.api.Json;

@Service
@Command(scope = "dosguard", name = "plan", description = "Gives the chances of a false alarm and of a missed attack")
public final class DosguardPlanCommand extends ShellCommand {
    @Option(name = "--hosts", required = true, description = "How many honest hosts there are")
    private String hosts;

    @Option(name = "--rate", required = true, description = "New flows a second from each of them")
    private String rate;

    @Option(name = "--attack-rate", required = true, description = "New flows a second from the attacker")
    private String attackRate;

    @Option(name = "--window", required = true, description = "The window in seconds")
    private String window;

    @Option(name = "--threshold", description = "The count at which a cell raises the alarm")
    private String threshold;

    @Option(name = "--error", description = "Find the thresholds that keep both chances at or below this")
    private String error;

    @Override
    protected void run() {
        PlanResult result = new ThresholdPlan(arguments(Json.fieldsOf(ThresholdPlan.class))).solve();
        print(result, result.describe());
    }
}
