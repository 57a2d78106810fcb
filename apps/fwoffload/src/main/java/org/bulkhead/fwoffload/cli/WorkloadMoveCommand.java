package org.bulkhead.fwoffload.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OverlayService;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.SwitchNames;
import org.bulkhead.northbound.api.UserInput;
import org.onosproject.net.ConnectPoint;

@Service
@Command(scope = "fwoffload", name = "workload-move", description = "Follows a workload to another port")
public final class WorkloadMoveCommand extends ShellCommand {
    @Argument(index = 0, name = "tenant", description = "The tenant", required = true)
    private String tenant;

    @Argument(index = 1, name = "workload", description = "The workload", required = true)
    private String workload;

    @Argument(index = 2, name = "port", description = "Its new port", required = true)
    private String port;

    @Override
    protected void run() {
        ConnectPoint to = Addresses.switchPort(UserInput.named("port", port).knowing(SwitchNames.IN_ONOS));
        print(service(OverlayService.class).move(tenant, workload, to, admin()), "Moved " + workload);
    }
}
