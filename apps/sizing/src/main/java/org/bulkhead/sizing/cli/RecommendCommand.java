package org.bulkhead.sizing.cli;

import java.util.List;
import java.util.Optional;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ChartAxis;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.sizing.api.Estimate;
import org.bulkhead.sizing.api.Recommendation;
import org.bulkhead.sizing.api.SizingService;
import org.bulkhead.sizing.api.Workload;

@Service
@Command(
        scope = "sizing",
        name = "recommend",
        description = "Finds the cheapest allocation for a workload, by default the measured one")
public final class RecommendCommand extends ShellCommand {
    @Option(name = "--apply", description = "Also apply it")
    private boolean apply;

    @Argument(index = 0, name = "name", description = "The chain", required = true)
    private String name;

    @Argument(index = 1, name = "rate", description = "Requests a second")
    private String rate;

    @Argument(index = 2, name = "size", description = "The bytes of an answer")
    private String size;

    @Argument(index = 3, name = "flows", description = "Clients at the same time")
    private String flows;

    @Override
    protected void run() {
        SizingService sizing = service(SizingService.class);
        Optional<Workload> workload = rate == null ? Optional.empty() : Optional.of(arguments(Workload.class));
        Recommendation advice = apply ? sizing.apply(name, workload, admin()) : sizing.recommend(name, workload);
        Estimate latency = advice.p95Millis;
        print(
                advice,
                List.of(
                        (apply ? "Set " : "") + advice.allocation + " for " + advice.workload,
                        "p95: " + ChartAxis.number(latency.value) + " ms, from " + ChartAxis.number(latency.low)
                                + " to " + ChartAxis.number(latency.high)));
    }
}
