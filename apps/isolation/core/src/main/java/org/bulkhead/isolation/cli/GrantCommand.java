package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ShellCommand;
import org.bulkhead.common.json.Input;
import org.bulkhead.common.json.Json;

@Service
@Command(scope = "isolation", name = "grant", description = "Lets a device use a service")
public final class GrantCommand extends ShellCommand {
    @Argument(index = 0, name = "address", description = "An address of the device", required = true)
    @Completion(AddressCompleter.class)
    private String address;

    @Argument(index = 1, name = "service", description = "The service", required = true)
    @Completion(ServiceCompleter.class)
    private String service;

    @Argument(index = 2, name = "seconds", description = "For how long; an hour unless given")
    private String seconds;

    @Option(name = "--idempotency-key", description = "A repeat with the same key makes no second grant")
    private String idempotencyKey;

    @Override
    protected void run() {
        ObjectNode request =
                Json.object().put("address", address).put("service", service).put("seconds", seconds);
        JsonNode grant = Isolation.operations().grant(Input.of(request), idempotencyKey, admin());
        print(
                grant,
                "Grant " + grant.get("id").asText() + " lasts until "
                        + grant.get("expires").asText());
    }
}
