package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.web.DeviceImportView;
import org.bulkhead.isolation.web.IsolationRequests;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.TextTable;
import org.bulkhead.runtime.api.SafeText;

@Service
@Command(
        scope = "isolation",
        name = "devices-import",
        description = "Imports devices with no user from a CSV file, for confirmation")
public final class DevicesImportCommand extends ShellCommand {
    @Option(name = "--charset", description = "The file's encoding, if it is not UTF-8")
    private String charset;

    @Argument(name = "file", description = "A file on the controller", required = true)
    @Completion(FileCompleter.class)
    private String file;

    @Override
    protected void run() {
        DeviceImportView report = read(
                file,
                csv -> arguments(IsolationRequests.DeviceImport.class)
                        .submit(service(IsolationService.class), csv, admin()));
        List<String> lines = TextTable.of(report.devices, List.of("mac", "name", "type", "attachment", "addresses"));
        report.ignoredColumns.forEach(column -> lines.add("Ignored the column " + SafeText.quoted(column) + "."));
        lines.add("Imported: " + report.count + ". Confirm them with isolation:device-confirm.");
        print(report, lines);
    }
}
