package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ListCommand;

@Service
@Command(scope = "isolation", name = "quarantines", description = "Lists the devices in quarantine")
public final class QuarantinesCommand extends ListCommand {
    public QuarantinesCommand() {
        super("quarantines", "mac", "address", "by", "since", "reason");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return Isolation.operations().quarantines(query);
    }
}
