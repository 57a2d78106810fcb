package org.bulkhead.isolation.cli;

import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "isolation", name = "observations-clear", description = "Clears the record of audit mode")
public final class ObservationsClearCommand extends ShellCommand {

    @Override
    protected void run() {
        service(IsolationService.class).clearObservations(admin());
        print(Map.of(), "Cleared");
    }
}
