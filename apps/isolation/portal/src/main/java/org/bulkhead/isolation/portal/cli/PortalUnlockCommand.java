package org.bulkhead.isolation.portal.cli;

import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.Role;

@Service
@Command(
        scope = "isolation",
        name = "portal-unlock",
        description = "Lets throttled users and devices try again at once")
public final class PortalUnlockCommand extends PortalCommand {
    @Override
    protected void run() {
        portal().unlock(actingAs(Role.HELPDESK));
        print(Map.of(), "Nobody is throttled");
    }
}
