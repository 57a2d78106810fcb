package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.json.Json;

@Service
@Command(scope = "isolation", name = "observations-clear", description = "Clears the record of audit mode")
public final class ObservationsClearCommand extends ShellCommand {
    @Override
    protected void run() {
        Isolation.service().clearObservations(admin());
        print(Json.object(), "Cleared");
    }
}
