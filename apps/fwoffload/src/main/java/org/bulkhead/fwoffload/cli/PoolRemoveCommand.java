package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "pool-remove", description = "Removes a pool, and cuts its connections")
public final class PoolRemoveCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The pool", required = true)
    private String name;

    @Override
    protected void run() {
        print(service(BalancerService.class).removePool(name, admin()), "Removed " + name);
    }
}
