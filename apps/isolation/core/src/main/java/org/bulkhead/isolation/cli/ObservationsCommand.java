package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.web.ObservationView;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "observations", description = "Lists what only audit mode let through")
public final class ObservationsCommand extends ListCommand<ObservationView> {
    public ObservationsCommand() {
        super("observations", "kind", "protocol", "source", "destination", "port", "answered", "count", "last");
    }

    @Override
    protected List<ObservationView> rows() {
        return ObservationView.all(service(IsolationService.class));
    }
}
