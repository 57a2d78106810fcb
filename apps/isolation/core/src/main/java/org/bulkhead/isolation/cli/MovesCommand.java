package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.RouteMove;
import org.bulkhead.isolation.api.RoutingService;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "moves", description = "Lists the latest moves of live traffic to other paths")
public final class MovesCommand extends ListCommand<RouteMove> {
    public MovesCommand() {
        super("moves", "time", "traffic", "kbps", "from", "to", "reason");
    }

    @Override
    protected List<RouteMove> rows() {
        return service(RoutingService.class).moves();
    }
}
