package org.bulkhead.dosguard.cli;

import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.api.DosguardStatus;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "dosguard", name = "status", description = "Shows the mode, the latest window and warnings")
public final class DosguardStatusCommand extends ShellCommand {

    @Override
    protected void run() {
        DosguardStatus status = service(DosguardService.class).status();
        List<String> lines = new ArrayList<>();
        status.warnings.forEach(warning -> lines.add("WARNING: " + warning));
        lines.add("mode: " + (status.settings.observeOnly ? "observing only" : "enforcing"));
        lines.add("mitigations: " + status.mitigations);
        lines.add("pressure: " + status.pressure);
        lines.add("new flows in the latest window: " + status.latestWindow().flows);
        print(status, lines);
    }
}
