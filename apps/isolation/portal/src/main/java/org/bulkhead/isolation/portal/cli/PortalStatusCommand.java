package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;

@Service
@Command(
        scope = "isolation",
        name = "portal",
        description = "Shows where the portal listens, and what is wrong with it")
public final class PortalStatusCommand extends PortalCommand {
    @Override
    protected void run() {
        printFields(portal().status());
    }
}
