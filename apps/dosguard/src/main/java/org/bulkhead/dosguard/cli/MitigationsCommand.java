package org.bulkhead.dosguard.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.northbound.api.PageCommand;

@Service
@Command(scope = "dosguard", name = "mitigations", description = "Lists the floods that are being metered or dropped")
public final class MitigationsCommand extends PageCommand {
    public MitigationsCommand() {
        super("mitigations", "id", "port", "action", "signal", "rate", "observed", "expires", "fields");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return service(DosguardService.class).mitigations(query);
    }
}
