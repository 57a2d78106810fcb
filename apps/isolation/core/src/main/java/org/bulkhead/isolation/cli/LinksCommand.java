package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.LinkStatus;
import org.bulkhead.isolation.api.RoutingService;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(
        scope = "isolation",
        name = "links",
        description = "Lists each direction of each link, with its load and its forecast")
public final class LinksCommand extends ListCommand<LinkStatus> {
    public LinksCommand() {
        super("links", "port", "peer", "state", "speedKbps", "kbps", "forecastKbps", "model");
    }

    @Override
    protected List<LinkStatus> rows() {
        return service(RoutingService.class).links();
    }
}
