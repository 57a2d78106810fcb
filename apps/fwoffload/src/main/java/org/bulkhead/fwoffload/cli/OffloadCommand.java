package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.ConnectionFields;
import org.bulkhead.fwoffload.api.OffloadService;

@Service
@Command(scope = "fwoffload", name = "offload", description = "Asks for a bypass, whatever the policy thinks")
public final class OffloadCommand extends ConnectionCommand {
    @Override
    protected void run() {
        print(
                service(OffloadService.class)
                        .request(arguments(ConnectionFields.class).toTuple(), admin()),
                "Asked for a bypass");
    }
}
