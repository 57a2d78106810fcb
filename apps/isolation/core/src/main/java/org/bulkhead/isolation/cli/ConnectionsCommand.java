package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.web.ConnectionView;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "connections", description = "Lists the live connections")
public final class ConnectionsCommand extends ListCommand<ConnectionView> {
    public ConnectionsCommand() {
        super(
                "connections",
                "protocol",
                "source",
                "sourcePort",
                "destination",
                "port",
                "service",
                "basis",
                "until",
                "passage",
                "packets");
    }

    @Override
    protected List<ConnectionView> rows() {
        return ConnectionView.all(service(IsolationService.class));
    }
}
