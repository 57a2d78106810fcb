package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "pool", description = "Prints a pool, as pool-set takes it")
public final class PoolCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The pool", required = true)
    private String name;

    @Override
    protected void run() {
        print(service(BalancerService.class).pool(name));
    }
}
