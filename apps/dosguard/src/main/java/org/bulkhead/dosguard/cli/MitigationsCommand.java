package org.bulkhead.dosguard.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "dosguard", name = "mitigations", description = "Lists the floods that are being metered or dropped")
public final class MitigationsCommand extends ListCommand<Incident> {
    public MitigationsCommand() {
        super("mitigations", "id", "port", "action", "signal", "rate", "observed", "expires", "fields");
    }

    @Override
    protected List<Incident> rows() {
        return service(DosguardService.class).mitigations();
    }
}
