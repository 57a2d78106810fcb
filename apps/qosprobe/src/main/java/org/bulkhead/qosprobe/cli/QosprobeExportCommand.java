package org.bulkhead.qosprobe.cli;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.qosprobe.api.QosprobeService;
import org.bulkhead.qosprobe.report.ReportFile;

@Service
@Command(scope = "qosprobe", name = "export", description = "Prints profiles and runs as a file")
public final class QosprobeExportCommand extends ShellCommand {
    @Argument(
            index = 0,
            name = "runs",
            description = "By default, those that the profiles refer to",
            multiValued = true)
    @Completion(QosprobeCompleters.AllRuns.class)
    private List<String> runs;

    @Option(name = "--format", description = "json, csv (the figures), series (the raw values, as CSV) or html")
    @Completion(QosprobeCompleters.Formats.class)
    private String format;

    @Override
    protected void run() {
        ReportFile.Options options = arguments(List.of("format")).as(ReportFile.Options.class);
        options.runs = runs == null ? null : String.join(",", runs);
        ReportFile export = ReportFile.export(service(QosprobeService.class), options);
        byte[] bytes = export.text.getBytes(StandardCharsets.UTF_8);
        out().write(bytes, 0, bytes.length);
        out().flush();
    }
}
