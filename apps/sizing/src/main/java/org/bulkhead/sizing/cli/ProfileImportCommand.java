package org.bulkhead.sizing.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.sizing.api.FunctionProfile;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "profile-import", description = "Imports a profile under a new name")
public final class ProfileImportCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The profile", required = true)
    private String name;

    @Argument(index = 1, name = "file", description = "JSON, on the controller", required = true)
    private String file;

    @Override
    protected void run() {
        printFields(service(SizingService.class).importProfile(name, readJson(file, FunctionProfile.class), admin()));
    }
}
