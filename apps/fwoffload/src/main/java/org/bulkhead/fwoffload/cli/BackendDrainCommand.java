package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.BackendStatus;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "backend-drain", description = "Gives a backend no new connections")
public final class BackendDrainCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The pool", required = true)
    private String name;

    @Argument(index = 1, name = "backend", description = "The backend", required = true)
    private String backend;

    @Option(name = "--undo", description = "Put it back")
    private boolean undo;

    @Override
    protected void run() {
        BackendStatus changed = service(BalancerService.class).setDrained(name, backend, !undo, admin());
        print(changed, backend + " is " + changed.state);
    }
}
