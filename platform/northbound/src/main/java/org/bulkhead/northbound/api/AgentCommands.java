package org.bulkhead.northbound.api;

import java.util.List;
import org.apache.karaf.shell.api.action.Argument;

/** The bases of an app's commands {@code agents} and {@code agent-add}. */
public final class AgentCommands {
    private AgentCommands() {}

    public abstract static class ListAgents extends ListCommand<AgentInfo> {
        protected ListAgents() {
            super("agents", "name", "created", "createdBy", "lastSeen", "from");
        }

        protected abstract AgentTokens tokens();

        @Override
        protected final List<AgentInfo> rows() {
            return tokens().list();
        }
    }

    /** Prints the token alone, so that it can be sent straight to a file. */
    public abstract static class AddAgent extends ShellCommand {
        @Argument(index = 0, name = "name", description = "The new agent's name", required = true)
        private String name;

        protected abstract AgentTokens tokens();

        @Override
        protected final void run() {
            AgentInfo added = tokens().add(name.strip(), admin());
            print(added, added.token);
        }
    }
}
