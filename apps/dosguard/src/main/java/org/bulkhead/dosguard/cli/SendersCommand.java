package org.bulkhead.dosguard.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.northbound.api.PageCommand;

@Service
@Command(scope = "dosguard", name = "senders", description = "Lists the senders' counts against their thresholds")
public final class SendersCommand extends PageCommand {
    public SendersCommand() {
        super("senders", "port", "mac", "load", "burst", "threshold", "sustained", "sustainedThreshold", "mitigation");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return service(DosguardService.class).senders(query);
    }
}
