package org.bulkhead.sizing.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ListCommand;
import org.bulkhead.sizing.api.ProfilingRun;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "runs", description = "Lists the runs, with their progress")
public final class ProfilingRunsCommand extends ListCommand<ProfilingRun> {
    public ProfilingRunsCommand() {
        super("runs", "profile", "state", "done", "total", "error");
    }

    @Override
    protected List<ProfilingRun> rows() {
        return service(SizingService.class).runs();
    }
}
