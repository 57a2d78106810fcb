package org.bulkhead.fwoffload.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.fwoffload.api.BypassTableUse;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "fwoffload", name = "tables", description = "Lists each switch's bypass rules and budget")
public final class TablesCommand extends ListCommand<BypassTableUse> {
    public TablesCommand() {
        super("tables", "switch", "rules", "budget");
    }

    @Override
    protected List<BypassTableUse> rows() {
        return service(OffloadService.class).tables();
    }
}
