package org.bulkhead.fwoffload.cli;

import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.api.OffloadStatus;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "status", description = "Shows the policy, the traffic and warnings")
public final class OffloadStatusCommand extends ShellCommand {

    @Override
    protected void run() {
        OffloadStatus status = service(OffloadService.class).status();
        List<String> lines = new ArrayList<>();
        status.warnings.forEach(warning -> lines.add("WARNING: " + warning));
        lines.add("policy: " + status.settings.offloader.policy);
        lines.add("connections: " + status.connections + ", of which " + status.offloads + " offloaded");
        lines.add("bytes through firewalls: " + status.traffic.firewallBytes);
        lines.add("bytes past them: " + status.traffic.bypassedBytes);
        lines.add("sFlow samples: " + status.sflow.samples);
        print(status, lines);
    }
}
