package org.bulkhead.sizing.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.sizing.api.ServiceChain;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "chain-set", description = "Adds or replaces a chain")
public final class ChainSetCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The chain", required = true)
    private String name;

    @Argument(index = 1, name = "file", description = "JSON, on the controller", required = true)
    private String file;

    @Override
    protected void run() {
        print(service(SizingService.class).setChain(name, readJson(file, ServiceChain.class), admin()), "Set " + name);
    }
}
