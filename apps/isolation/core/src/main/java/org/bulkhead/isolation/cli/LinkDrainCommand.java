package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.LinkChange;
import org.bulkhead.isolation.api.LinkStatus;
import org.bulkhead.isolation.api.RoutingService;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.SwitchNames;
import org.bulkhead.northbound.api.UserInput;
import org.onosproject.net.ConnectPoint;

@Service
@Command(scope = "isolation", name = "drain", description = "Moves all traffic off a link, as for maintenance")
public final class LinkDrainCommand extends ShellCommand {
    @Option(name = "--undo", description = "Lets the link carry traffic again")
    private boolean undo;

    @Argument(index = 0, name = "port", description = "Either end, as SWITCH/PORT", required = true)
    @Completion(IsolationCompleters.TrunkCompleter.class)
    private String port;

    @Override
    protected void run() {
        ConnectPoint end = Addresses.switchPort(UserInput.named("port", port).knowing(SwitchNames.IN_ONOS));
        LinkStatus link = service(RoutingService.class).changeLink(end, new LinkChange(!undo, null), admin());
        print(link, "The link between " + link.port + " and " + link.peer + " is " + link.state);
    }
}
