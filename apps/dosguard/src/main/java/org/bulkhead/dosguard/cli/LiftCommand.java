package org.bulkhead.dosguard.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "dosguard", name = "lift", description = "Ends a mitigation; a flood that goes on is caught again")
public final class LiftCommand extends ShellCommand {
    @Argument(index = 0, name = "id", description = "The mitigation", required = true)
    @Completion(DosguardCompleters.MitigationCompleter.class)
    private String id;

    @Override
    protected void run() {
        print(service(DosguardService.class).lift(id, admin()), "Lifted " + id);
    }
}
