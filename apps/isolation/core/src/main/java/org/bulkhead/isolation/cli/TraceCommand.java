package org.bulkhead.isolation.cli;

import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.web.IsolationRequests;
import org.bulkhead.isolation.web.RouteView;
import org.bulkhead.isolation.web.TraceView;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.TextTable;

@Service
@Command(
        scope = "isolation",
        name = "trace",
        description = "Explains what would become of a connection, and sends nothing")
public final class TraceCommand extends ShellCommand {
    @Option(name = "--protocol", description = "tcp (the default), udp, icmp or any other IP protocol")
    @Completion(IsolationCompleters.ProtocolCompleter.class)
    private String protocol;

    @Option(name = "--source-port", description = "The client's port, which decides among equal paths")
    private String sourcePort;

    @Argument(index = 0, name = "source", description = "The client's address, or its user", required = true)
    @Completion(IsolationCompleters.AddressCompleter.class)
    private String source;

    @Argument(index = 1, name = "destination", description = "The server's address", required = true)
    @Completion(IsolationCompleters.AddressCompleter.class)
    private String destination;

    @Argument(index = 2, name = "port", description = "The server's port, for tcp and udp")
    private String port;

    @Override
    protected void run() {
        IsolationService isolation = service(IsolationService.class);
        TraceView trace = TraceView.of(
                isolation.trace(arguments(IsolationRequests.TraceQuery.class).toTuple(isolation)));
        List<String> lines = new ArrayList<>();
        lines.add(trace.outcome + ": " + trace.reason);
        trace.obstacle.ifPresent(obstacle -> lines.add("but it would not get through: " + obstacle));
        trace.route.firewall.ifPresent(firewall -> lines.add("through the firewall " + firewall));
        trace.warnings.forEach(warning -> lines.add("warning: " + warning));
        if (!trace.route.path.isEmpty()) {
            lines.add("");
            trace.route.pathReason.ifPresent(reason -> lines.add("path: " + reason));
            lines.addAll(TextTable.of(trace.route.path, List.of("switch", "in", "out")));
            for (List<RouteView.HopView> other : trace.route.otherPaths) {
                lines.addAll(List.of("", "or, by the first switch's hash:"));
                lines.addAll(TextTable.of(other, List.of("switch", "in", "out")));
            }
            lines.add("");
            lines.addAll(TextTable.of(trace.rules, List.of("switch", "table", "priority", "match", "actions")));
        }
        print(trace, lines);
    }
}
