package org.bulkhead.qosprobe.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.PageCommand;
import org.bulkhead.qosprobe.run.RunScheduler;

@Service
@Command(scope = "qosprobe", name = "runs", description = "Lists the runs, newest first")
public final class RunsCommand extends PageCommand {
    public RunsCommand() {
        super("runs", "id", "started", "experiment", "port", "state", "progress", "verdict", "finding");
    }

    @Override
    protected JsonNode page(Map<String, String> query) {
        return service(RunScheduler.class).list(query);
    }
}
