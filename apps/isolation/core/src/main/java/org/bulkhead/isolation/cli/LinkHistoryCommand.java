package org.bulkhead.isolation.cli;

import java.util.List;
import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.LoadSample;
import org.bulkhead.isolation.api.RoutingService;
import org.bulkhead.isolation.web.IsolationRequests;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.TextTable;

@Service
@Command(
        scope = "isolation",
        name = "link-history",
        description = "Lists what a trunk has sent lately, beside the forecasts")
public final class LinkHistoryCommand extends ShellCommand {
    @Argument(index = 0, name = "port", description = "The end that sends, as SWITCH/PORT", required = true)
    @Completion(IsolationCompleters.TrunkCompleter.class)
    private String port;

    @Override
    protected void run() {
        List<LoadSample> samples =
                service(RoutingService.class).historyOf(arguments(IsolationRequests.TrunkPort.class).port);
        print(Map.of("samples", samples), TextTable.of(samples, List.of("time", "kbps", "forecastKbps")));
    }
}
