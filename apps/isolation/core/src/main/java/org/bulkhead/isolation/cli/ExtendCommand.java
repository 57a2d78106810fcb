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
@Command(scope = "isolation", name = "extend", description = "Gives a grant a new end")
public final class ExtendCommand extends ShellCommand {
    @Argument(index = 0, name = "id", description = "The grant", required = true)
    @Completion(GrantCompleter.class)
    private String id;

    @Argument(index = 1, name = "seconds", description = "How long from now it ends", required = true)
    private String seconds;

    @Override
    protected void run() {
        JsonNode grant =
                Isolation.operations().extend(id, Input.of(Json.object().put("seconds", seconds)), admin());
        print(grant, "Grant " + id + " lasts until " + grant.get("expires").asText());
    }
}
