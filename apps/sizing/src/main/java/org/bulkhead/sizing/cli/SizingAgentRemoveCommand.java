package org.bulkhead.sizing.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "agent-remove", description = "Revokes an agent's token")
public final class SizingAgentRemoveCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The agent", required = true)
    private String name;

    @Override
    protected void run() {
        print(service(SizingService.class).agents().remove(name, admin()), "Removed " + name);
    }
}
