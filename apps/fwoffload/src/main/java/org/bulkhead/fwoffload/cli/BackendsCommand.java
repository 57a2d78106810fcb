package org.bulkhead.fwoffload.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.BackendStatus;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "fwoffload", name = "backends", description = "Lists the backends, as they are now")
public final class BackendsCommand extends ListCommand<BackendStatus> {
    public BackendsCommand() {
        super(
                "backends",
                "pool",
                "name",
                "address",
                "state",
                "weight",
                "sharePercent",
                "utilisationPercent",
                "quietSeconds");
    }

    @Override
    protected List<BackendStatus> rows() {
        return service(BalancerService.class).backends();
    }
}
