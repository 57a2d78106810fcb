package org.bulkhead.qosprobe.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.qosprobe.run.RunScheduler;

@Service
@Command(scope = "qosprobe", name = "status", description = "Prints the limits in force")
public final class QosprobeStatusCommand extends ShellCommand {
    @Override
    protected void run() {
        JsonNode status = service(RunScheduler.class).status();
        List<String> lines =
                Lists.newArrayList("Runs under way: " + status.path("running"), "Limits: " + status.path("settings"));
        status.path("warnings").forEach(warning -> lines.add("WARNING: " + warning.asText()));
        print(status, lines);
    }
}
