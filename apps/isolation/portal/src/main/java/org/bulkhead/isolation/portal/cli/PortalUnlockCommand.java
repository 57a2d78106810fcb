package org.bulkhead.isolation.portal.cli;

import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;

@Service
@Command(
        scope = "isolation",
        name = "portal-unlock",
        description = "Lets throttled users and devices try again at once")
public final class PortalUnlockCommand extends PortalCommand {
    @Override
    protected void run() {
        portal().unlock(admin());
        print(Map.of(), "Nobody is throttled");
    }
}
