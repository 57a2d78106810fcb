package org.bulkhead.sizing.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ListCommand;
import org.bulkhead.sizing.api.ChainStatus;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "chains", description = "Lists the chains, as they are measured now")
public final class ChainsCommand extends ListCommand<ChainStatus> {
    public ChainsCommand() {
        super("chains", "name", "state", "limitMillis", "automatic", "allocation", "note");
    }

    @Override
    protected List<ChainStatus> rows() {
        return service(SizingService.class).chains();
    }
}
