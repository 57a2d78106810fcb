package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.Role;

@Service
@Command(scope = "isolation", name = "guest-end", description = "Voids a voucher, and ends its guest's access")
public final class GuestEndCommand extends PortalCommand {
    @Argument(name = "id", required = true, description = "As isolation:guests lists it")
    private String id;

    @Override
    protected void run() {
        print(portal().endGuest(id, actingAs(Role.HELPDESK)), "Ended " + id);
    }
}
