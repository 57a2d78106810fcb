package org.bulkhead.sizing.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ListCommand;
import org.bulkhead.sizing.api.InstanceStatus;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "instances", description = "Lists the instances that agents report")
public final class InstancesCommand extends ListCommand<InstanceStatus> {
    public InstancesCommand() {
        super("instances", "name", "test", "cpuPercent", "usedPercent", "placement", "error");
    }

    @Override
    protected List<InstanceStatus> rows() {
        return service(SizingService.class).instances();
    }
}
