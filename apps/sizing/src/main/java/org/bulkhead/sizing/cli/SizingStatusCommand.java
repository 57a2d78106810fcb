package org.bulkhead.sizing.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "status", description = "Shows counts and warnings")
public final class SizingStatusCommand extends ShellCommand {
    @Override
    protected void run() {
        printFields(service(SizingService.class).status());
    }
}
