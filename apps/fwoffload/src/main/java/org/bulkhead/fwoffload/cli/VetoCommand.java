package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.api.Veto;
import org.bulkhead.northbound.api.Actor;

@Service
@Command(scope = "fwoffload", name = "veto", description = "Keeps a connection on its firewall")
public final class VetoCommand extends ConnectionCommand {
    @Option(name = "--reason", description = "For the audit log")
    private String reason;

    @Override
    protected void run() {
        Actor admin = admin();
        Veto.NewVeto veto = arguments(Veto.NewVeto.class);
        print(service(OffloadService.class).veto(veto.toTuple(), veto.reason, admin), "Vetoed");
    }
}
