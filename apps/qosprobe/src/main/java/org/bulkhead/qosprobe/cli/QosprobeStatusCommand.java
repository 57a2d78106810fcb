package org.bulkhead.qosprobe.cli;

import com.google.common.collect.Lists;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.qosprobe.api.QosprobeService;
import org.bulkhead.qosprobe.api.QosprobeStatus;
import org.bulkhead.runtime.api.Json;

@Service
@Command(scope = "qosprobe", name = "status", description = "Prints the limits in force")
public final class QosprobeStatusCommand extends ShellCommand {
    @Override
    protected void run() {
        QosprobeStatus status = service(QosprobeService.class).status();
        List<String> lines =
                Lists.newArrayList("Runs under way: " + status.running, "Limits: " + Json.tree(status.settings));
        status.warnings.forEach(warning -> lines.add("WARNING: " + warning));
        print(status, lines);
    }
}
