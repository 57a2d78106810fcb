package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OverlayService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "overlay", description = "Prints the overlay's map")
public final class OverlayCommand extends ShellCommand {
    @Override
    protected void run() {
        print(service(OverlayService.class).map());
    }
}
