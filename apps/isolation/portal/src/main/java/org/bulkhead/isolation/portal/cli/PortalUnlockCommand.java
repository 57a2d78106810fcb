package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.runtime.api.Json;

@Service
@Command(
        scope = "isolation",
        name = "portal-unlock",
        description = "Lets throttled users and devices try again at once")
public final class PortalUnlockCommand extends PortalCommand {
    @Override
    protected void run() {
        portal().unlock(admin());
        print(Json.object(), "Nobody is throttled");
    }
}
