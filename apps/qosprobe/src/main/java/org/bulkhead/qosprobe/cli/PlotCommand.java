package org.bulkhead.qosprobe.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.qosprobe.job.Results;
import org.bulkhead.qosprobe.report.Export;
import org.bulkhead.runtime.api.Json;

@Service
@Command(scope = "qosprobe", name = "plot", description = "Prints one of a run's plots as SVG")
public final class PlotCommand extends ShellCommand {
    @Argument(index = 0, name = "id", description = "The run", required = true)
    @Completion(Completers.AllRuns.class)
    private String id;

    @Argument(index = 1, name = "plot", description = "Such as throughput", required = true)
    @Completion(Completers.Plots.class)
    private String plot;

    @Override
    protected void run() {
        Export svg = service(Results.class).plot(id, plot);
        print(Json.object().put("svg", svg.text), svg.text.replace('\n', ' '));
    }
}
