package org.bulkhead.isolation.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.common.cli.ListCommand;

@Service
@Command(scope = "isolation", name = "trunks", description = "Lists the links between switches, accepted or not")
public final class TrunksCommand extends ListCommand {
    public TrunksCommand() {
        super("trunks", "port", "peer", "accepted", "discovered");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return Isolation.operations().trunks(query);
    }
}
