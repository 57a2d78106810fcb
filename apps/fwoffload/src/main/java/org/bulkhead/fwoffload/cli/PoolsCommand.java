package org.bulkhead.fwoffload.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.fwoffload.api.NamedPool;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "fwoffload", name = "pools", description = "Lists the pools of backends")
public final class PoolsCommand extends ListCommand<NamedPool> {
    public PoolsCommand() {
        super("pools", "name", "address", "mac", "uplink");
    }

    @Override
    protected List<NamedPool> rows() {
        return service(BalancerService.class).pools();
    }
}
