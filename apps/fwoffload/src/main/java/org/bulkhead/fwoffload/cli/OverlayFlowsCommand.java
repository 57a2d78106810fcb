package org.bulkhead.fwoffload.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.OverlayFlow;
import org.bulkhead.fwoffload.api.OverlayService;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(
        scope = "fwoffload",
        name = "overlay-flows",
        description = "Lists the pairs of workloads that are heavy or have a priority")
public final class OverlayFlowsCommand extends ListCommand<OverlayFlow> {
    public OverlayFlowsCommand() {
        super("flows", "tenant", "workloads", "offloaded", "priority", "bytesPerSecond", "note");
    }

    @Override
    protected List<OverlayFlow> rows() {
        return service(OverlayService.class).flows();
    }
}
