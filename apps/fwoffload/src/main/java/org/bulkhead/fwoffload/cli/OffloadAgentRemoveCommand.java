package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "agent-remove", description = "Revokes an agent's token")
public final class OffloadAgentRemoveCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The agent", required = true)
    @Completion(OffloadCompleters.AgentCompleter.class)
    private String name;

    @Override
    protected void run() {
        print(service(OffloadService.class).agents().remove(name, admin()), "Removed " + name);
    }
}
