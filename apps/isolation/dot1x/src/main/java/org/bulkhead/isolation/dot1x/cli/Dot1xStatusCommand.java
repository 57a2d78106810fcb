package org.bulkhead.isolation.dot1x.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.dot1x.api.Dot1xService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "isolation", name = "dot1x", description = "Shows how 802.1X is doing")
public final class Dot1xStatusCommand extends ShellCommand {
    @Override
    protected void run() {
        printFields(service(Dot1xService.class).status());
    }
}
