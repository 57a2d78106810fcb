package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.json.Input;
import org.bulkhead.common.json.Json;

@Service
@Command(scope = "isolation", name = "quarantine", description = "Cuts a device off from everything but DHCP")
public final class QuarantineCommand extends ShellCommand {
    @Argument(index = 0, name = "address", description = "An address of the device", required = true)
    @Completion(AddressCompleter.class)
    private String address;

    @Argument(index = 1, name = "reason", description = "Why, for the audit log")
    private String reason;

    @Override
    protected void run() {
        ObjectNode request = Json.object().put("address", address).put("reason", reason);
        JsonNode quarantine = Isolation.operations().quarantine(Input.of(request), admin());
        print(quarantine, "Quarantined " + quarantine.get("mac").asText());
    }
}
