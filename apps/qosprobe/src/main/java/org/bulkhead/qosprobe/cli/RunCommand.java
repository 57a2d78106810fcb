package org.bulkhead.qosprobe.cli;

import com.google.common.collect.Lists;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.qosprobe.api.MetricSummary;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.QosprobeService;
import org.bulkhead.qosprobe.report.MetricFormat;

@Service
@Command(scope = "qosprobe", name = "run", description = "Prints a run's progress, or its verdict and figures")
public final class RunCommand extends ShellCommand {
    @Argument(index = 0, name = "id", description = "The run", required = true)
    @Completion(QosprobeCompleters.AllRuns.class)
    private String id;

    @Override
    protected void run() {
        ProbeRun run = service(QosprobeService.class).run(id);
        print(run, describe(run));
    }

    static List<String> describe(ProbeRun run) {
        String title = "Run " + run.id + ", " + run.experiment + " on " + run.port + ": ";
        if (!run.hasEnded()) {
            return List.of(title + Math.round(100 * run.progress.doubleValue()) + "%, " + run.activity);
        }
        List<String> lines = Lists.newArrayList(title + run.verdict, run.reason);
        if (run.metrics != null) {
            run.discarded.forEach(reason -> lines.add("Repeated: " + reason));
            for (MetricSummary metric : run.metrics.values()) {
                // The shell's encoding is not known.
                lines.add(String.format(
                        "  %-42s%s", metric.label, MetricFormat.describe(metric).replace("±", "+/-")));
            }
        }
        return lines;
    }
}
