package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OverlayMap;
import org.bulkhead.fwoffload.api.OverlayService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "overlay-set", description = "Replaces the overlay's map")
public final class OverlaySetCommand extends ShellCommand {
    @Argument(index = 0, name = "file", description = "JSON, on the controller", required = true)
    private String file;

    @Override
    protected void run() {
        print(service(OverlayService.class).setMap(readJson(file, OverlayMap.class), admin()), "Set the map");
    }
}
