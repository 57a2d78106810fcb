package org.bulkhead.dosguard.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "dosguard", name = "incident", description = "Prints an incident with its samples and rules")
public final class IncidentCommand extends ShellCommand {
    @Argument(index = 0, name = "id", description = "The incident", required = true)
    @Completion(DosguardCompleters.IncidentCompleter.class)
    private String id;

    @Override
    protected void run() {
        print(service(DosguardService.class).incident(id));
    }
}
