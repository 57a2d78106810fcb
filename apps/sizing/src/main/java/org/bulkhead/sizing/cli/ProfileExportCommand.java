package org.bulkhead.sizing.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "profile-export", description = "Prints a profile as JSON")
public final class ProfileExportCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The profile", required = true)
    private String name;

    @Override
    protected void run() {
        print(service(SizingService.class).profile(name));
    }
}
