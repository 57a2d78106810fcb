package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ListCommand;

@Service
@Command(scope = "isolation", name = "bindings", description = "Lists the devices and their addresses")
public final class BindingsCommand extends ListCommand {
    public BindingsCommand() {
        super("bindings", "id", "attachment", "vlan", "mac", "addresses");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return Isolation.operations().bindings(query);
    }
}
