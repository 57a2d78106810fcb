package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.LinkChange;
import org.bulkhead.isolation.api.LinkStatus;
import org.bulkhead.isolation.api.RoutingService;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.ShellCommand;
import org.onosproject.net.ConnectPoint;

@Service
@Command(
        scope = "isolation",
        name = "link-speed",
        description = "Sets the speed of a link that is slower than its ports")
public final class LinkSpeedCommand extends ShellCommand {
    @Argument(index = 0, name = "port", description = "Either end, as SWITCH/PORT", required = true)
    @Completion(IsolationCompleters.TrunkCompleter.class)
    private String port;

    @Argument(index = 1, name = "speedKbps", description = "In each direction; 0 to go by its ports", required = true)
    private String speedKbps;

    public static final class Speed {
        public ConnectPoint port;

        @Bounds(max = LinkChange.MAX_KBPS)
        public long speedKbps;
    }

    @Override
    protected void run() {
        Speed wanted = arguments(Speed.class);
        LinkStatus link =
                service(RoutingService.class).changeLink(wanted.port, new LinkChange(null, wanted.speedKbps), admin());
        print(link, "The link between " + link.port + " and " + link.peer + " counts as " + link.speedKbps + " kbit/s");
    }
}
