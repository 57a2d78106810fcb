package org.bulkhead.qosprobe.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.qosprobe.report.MetricFormat;
import org.bulkhead.qosprobe.run.RunScheduler;

@Service
@Command(scope = "qosprobe", name = "run", description = "Prints a run's progress, or its verdict and figures")
public final class RunCommand extends ShellCommand {
    @Argument(index = 0, name = "id", description = "The run", required = true)
    @Completion(QosprobeCompleters.AllRuns.class)
    private String id;

    @Override
    protected void run() {
        JsonNode run = service(RunScheduler.class).get(id);
        print(run, describe(run));
    }

    static List<String> describe(JsonNode run) {
        String title = "Run " + run.path("id").asText() + ", "
                + run.path("experiment").asText() + " on " + run.path("port").asText() + ": ";
        if (!run.has("verdict")) {
            return List.of(title + Math.round(100 * run.path("progress").asDouble()) + "%, "
                    + run.path("activity").asText());
        }
        List<String> lines = Lists.newArrayList(
                title + run.path("verdict").asText(), run.path("reason").asText());
        run.path("discarded").forEach(reason -> lines.add("Repeated: " + reason.asText()));
        for (JsonNode metric : run.path("metrics")) {
            // The shell's encoding is not known.
            lines.add(String.format(
                    "  %-42s%s",
                    metric.path("label").asText(), MetricFormat.describe(metric).replace("±", "+/-")));
        }
        return lines;
    }
}
