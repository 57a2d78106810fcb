package org.bulkhead.qosprobe.cli;

import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.qosprobe.api.QosprobeService;
import org.bulkhead.qosprobe.report.ReportFile;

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
        ReportFile svg = ReportFile.plot(service(QosprobeService.class), id, plot);
        print(Map.of("svg", svg.text), svg.text.replace('\n', ' '));
    }
}
