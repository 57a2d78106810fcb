package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.json.Input;
import org.bulkhead.common.json.Json;

@Service
@Command(scope = "isolation", name = "trunk-accept", description = "Lets a discovered link carry traffic")
public final class TrunkAcceptCommand extends ShellCommand {
    @Argument(index = 0, name = "port", description = "Either end, as SWITCH/PORT", required = true)
    @Completion(TrunkCompleter.class)
    private String port;

    @Override
    protected void run() {
        JsonNode trunk =
                Isolation.operations().acceptTrunk(Input.of(Json.object().put("port", port)), admin());
        print(
                trunk,
                "Accepted the link between " + trunk.get("port").asText() + " and "
                        + trunk.get("peer").asText());
    }
}
