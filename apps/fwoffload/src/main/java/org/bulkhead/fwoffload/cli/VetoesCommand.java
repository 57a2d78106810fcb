package org.bulkhead.fwoffload.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.api.Veto;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "fwoffload", name = "vetoes", description = "Lists the connections that must stay on their firewall")
public final class VetoesCommand extends ListCommand<Veto> {
    public VetoesCommand() {
        super("vetoes", "protocol", "source", "sourcePort", "destination", "destinationPort", "by", "reason");
    }

    @Override
    protected List<Veto> rows() {
        return service(OffloadService.class).vetoes();
    }
}
