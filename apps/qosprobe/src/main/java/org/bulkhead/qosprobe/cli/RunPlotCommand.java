package org.bulkhead.qosprobe.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.qosprobe.report.ReportFile;
import org.bulkhead.qosprobe.run.DefaultQosprobeService;
import org.bulkhead.runtime.api.Json;

@Service
@Command(scope = "qosprobe", name = "plot", description = "Prints one of a run's plots as SVG")
public final class RunPlotCommand extends ShellCommand {
    @Argument(index = 0, name = "id", description = "The run", required = true)
    @Completion(QosprobeCompleters.AllRuns.class)
    private String id;

    @Argument(index = 1, name = "plot", description = "Such as throughput", required = true)
    @Completion(QosprobeCompleters.Plots.class)
    private String plot;

    @Override
    protected void run() {
        ReportFile svg = service(DefaultQosprobeService.class).plot(id, plot);
        print(Json.object().put("svg", svg.text), svg.text.replace('\n', ' '));
    }
}
