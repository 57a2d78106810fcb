package org.bulkhead.isolation.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.TrunkState;
import org.bulkhead.isolation.web.IsolationRequests;
import org.bulkhead.northbound.api.ShellCommand;

@Service
@Command(scope = "isolation", name = "trunk-forget", description = "Stops using a link until it is accepted again")
public final class TrunkForgetCommand extends ShellCommand {
    @Argument(index = 0, name = "port", description = "Either end, as SWITCH/PORT", required = true)
    @Completion(IsolationCompleters.TrunkCompleter.class)
    private String port;

    @Override
    protected void run() {
        TrunkState trunk =
                service(IsolationService.class).forgetTrunk(arguments(IsolationRequests.TrunkPort.class).port, admin());
        print(trunk, "Forgot the link between " + trunk.port + " and " + trunk.peer);
    }
}
