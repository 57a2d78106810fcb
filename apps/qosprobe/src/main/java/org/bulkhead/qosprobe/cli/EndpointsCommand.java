package org.bulkhead.qosprobe.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ListCommand;
import org.bulkhead.qosprobe.api.ProbeEndpoint;
import org.bulkhead.qosprobe.api.QosprobeService;

@Service
@Command(scope = "qosprobe", name = "endpoints", description = "Lists where the agents' hosts are plugged in")
public final class EndpointsCommand extends ListCommand<ProbeEndpoint> {
    public EndpointsCommand() {
        super("endpoints", "name", "online", "busy", "address", "mac", "port");
    }

    @Override
    protected List<ProbeEndpoint> rows() {
        return service(QosprobeService.class).endpoints();
    }
}
