package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "application-remove", description = "Revokes an application's token")
public final class ApplicationRemoveCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The application", required = true)
    private String name;

    @Override
    protected void run() {
        print(service(BalancerService.class).applications().remove(name, admin()), "Removed " + name);
    }
}
