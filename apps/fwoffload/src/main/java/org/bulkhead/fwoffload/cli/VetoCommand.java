package org.bulkhead.fwoffload.cli;

import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.Input;

@Service
@Command(scope = "fwoffload", name = "veto", description = "Keeps a connection on its firewall")
public final class VetoCommand extends ConnectionCommand {
    @Option(name = "--reason", description = "For the audit log")
    private String reason;

    @Override
    protected void run() {
        Map<String, String> veto = connection();
        veto.put("reason", reason);
        print(service(OffloadService.class).veto(Input.of(veto), admin()), "Vetoed");
    }
}
