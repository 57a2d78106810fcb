package org.bulkhead.qosprobe.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.qosprobe.api.QosprobeService;

@Service
@Command(scope = "qosprobe", name = "agent-remove", description = "Withdraws an agent's token")
public final class QosprobeAgentRemoveCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The agent", required = true)
    @Completion(QosprobeCompleters.Agents.class)
    private String name;

    @Override
    protected void run() {
        print(service(QosprobeService.class).agentTokens().remove(name, admin()), "Removed " + name);
    }
}
