package org.bulkhead.qosprobe.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ListCommand;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.QosprobeService;

@Service
@Command(scope = "qosprobe", name = "runs", description = "Lists the runs, newest first")
public final class RunsCommand extends ListCommand<ProbeRun> {
    public RunsCommand() {
        super("runs", "id", "started", "experiment", "port", "state", "progress", "verdict", "finding");
    }

    @Override
    protected List<ProbeRun> rows() {
        return service(QosprobeService.class).runs();
    }
}
