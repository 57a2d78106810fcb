package org.bulkhead.sizing.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "chain-remove", description = "Removes a chain, and leaves its quotas")
public final class ChainRemoveCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The chain", required = true)
    private String name;

    @Override
    protected void run() {
        print(service(SizingService.class).removeChain(name, admin()), "Removed " + name);
    }
}
