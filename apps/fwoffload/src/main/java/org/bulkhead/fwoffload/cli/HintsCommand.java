package org.bulkhead.fwoffload.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.HintStatus;
import org.bulkhead.fwoffload.api.OverlayService;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "fwoffload", name = "hints", description = "Lists the applications' hints")
public final class HintsCommand extends ListCommand<HintStatus> {
    public HintsCommand() {
        super("hints", "tenant", "workloads", "priority", "expires");
    }

    @Override
    protected List<HintStatus> rows() {
        return service(OverlayService.class).hints();
    }
}
