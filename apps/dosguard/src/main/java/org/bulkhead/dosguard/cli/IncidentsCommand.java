package org.bulkhead.dosguard.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "dosguard", name = "incidents", description = "Lists past and present mitigations")
public final class IncidentsCommand extends ListCommand<Incident> {
    public IncidentsCommand() {
        super("incidents", "id", "started", "port", "action", "signal", "rate", "packets", "endedBy");
    }

    @Override
    protected List<Incident> rows() {
        return service(DosguardService.class).incidents();
    }
}
