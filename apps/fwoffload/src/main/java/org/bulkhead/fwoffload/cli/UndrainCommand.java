package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "undrain", description = "Gives a drained firewall new devices again")
public final class UndrainCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The firewall", required = true)
    @Completion(OffloadCompleters.FirewallCompleter.class)
    private String name;

    @Override
    protected void run() {
        print(service(OffloadService.class).undrain(name, admin()), name + " is back in service");
    }
}
