package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.BackendPool;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "pool-set", description = "Adds or replaces a pool")
public final class PoolSetCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The pool", required = true)
    private String name;

    @Argument(index = 1, name = "file", description = "JSON, on the controller", required = true)
    private String file;

    @Override
    protected void run() {
        print(service(BalancerService.class).setPool(name, readJson(file, BackendPool.class), admin()), "Set " + name);
    }
}
