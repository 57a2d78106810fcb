package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.FirewallStatus;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "fwoffload", name = "drain", description = "Moves a firewall's devices away as they fall idle")
public final class DrainCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The firewall", required = true)
    @Completion(OffloadCompleters.FirewallCompleter.class)
    private String name;

    @Option(name = "--force", description = "Move them all now, which breaks their connections")
    private boolean force;

    @Override
    protected void run() {
        FirewallStatus firewall = service(OffloadService.class).drain(name, force, admin());
        print(firewall, "Draining " + name + ", which has " + firewall.connections + " open connections");
    }
}
