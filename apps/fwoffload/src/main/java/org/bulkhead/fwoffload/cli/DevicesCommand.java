package org.bulkhead.fwoffload.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.FirewallAssignment;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "fwoffload", name = "devices", description = "Lists each device's firewall")
public final class DevicesCommand extends ListCommand<FirewallAssignment> {
    public DevicesCommand() {
        super("devices", "address", "firewall", "connections");
    }

    @Override
    protected List<FirewallAssignment> rows() {
        return service(OffloadService.class).devices();
    }
}
