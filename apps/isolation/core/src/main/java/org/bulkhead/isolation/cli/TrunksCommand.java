package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.TrunkState;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "trunks", description = "Lists the links between switches, accepted or not")
public final class TrunksCommand extends ListCommand<TrunkState> {
    public TrunksCommand() {
        super("trunks", "port", "peer", "accepted", "discovered");
    }

    @Override
    protected List<TrunkState> rows() {
        return service(IsolationService.class).trunks();
    }
}
