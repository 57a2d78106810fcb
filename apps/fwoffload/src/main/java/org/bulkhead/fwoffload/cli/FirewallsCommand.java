package org.bulkhead.fwoffload.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.FirewallStatus;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "fwoffload", name = "firewalls", description = "Lists the pool")
public final class FirewallsCommand extends ListCommand<FirewallStatus> {
    public FirewallsCommand() {
        super("firewalls", "name", "state", "drained", "load", "devices", "connections", "inside", "outside");
    }

    @Override
    protected List<FirewallStatus> rows() {
        return service(OffloadService.class).firewalls();
    }
}
