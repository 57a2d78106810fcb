package org.bulkhead.common.agent;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.bulkhead.common.cli.ListCommand;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.json.Input;

/** The bases of an app's commands {@code agents} and {@code agent-add}. */
public final class AgentCommands {
    private AgentCommands() {}

    public abstract static class ListAgents extends ListCommand {
        protected ListAgents() {
            super("agents", "name", "created", "createdBy", "lastSeen", "from");
        }

        protected abstract AgentTokens tokens();

        @Override
        protected final JsonNode page(Map<String, String> query) {
            return tokens().list(query);
        }
    }

    /** Prints the token alone, so that it can be sent straight to a file. */
    public abstract static class AddAgent extends ShellCommand {
        @Argument(index = 0, name = "name", description = "The new agent's name", required = true)
        private String name;

        protected abstract AgentTokens tokens();

        @Override
        protected final void run() {
            JsonNode added = tokens().add(Input.of(Map.of("name", name)), admin());
            print(added, added.get("token").asText());
        }
    }
}
