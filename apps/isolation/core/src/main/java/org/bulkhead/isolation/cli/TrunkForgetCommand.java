package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ShellCommand;

@Service
@Command(scope = "isolation", name = "trunk-forget", description = "Stops using a link until it is accepted again")
public final class TrunkForgetCommand extends ShellCommand {
    @Argument(index = 0, name = "port", description = "Either end, as SWITCH/PORT", required = true)
    @Completion(TrunkCompleter.class)
    private String port;

    @Override
    protected void run() {
        JsonNode trunk = Isolation.operations().forgetTrunk(port, admin());
        print(
                trunk,
                "Forgot the link between " + trunk.get("port").asText() + " and "
                        + trunk.get("peer").asText());
    }
}
