package org.bulkhead.sizing.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.sizing.api.SizingService;
import org.bulkhead.sizing.api.WorkingPoint;

@Service
@Command(scope = "sizing", name = "predict", description = "Predicts the 95th percentile in milliseconds")
public final class PredictCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The profile", required = true)
    private String name;

    @Argument(index = 1, name = "rate", description = "Requests a second", required = true)
    private String rate;

    @Argument(index = 2, name = "size", description = "The bytes of an answer", required = true)
    private String size;

    @Argument(index = 3, name = "flows", description = "Clients at the same time", required = true)
    private String flows;

    @Argument(index = 4, name = "cpuPercent", description = "Of one core", required = true)
    private String cpuPercent;

    @Override
    protected void run() {
        printFields(service(SizingService.class).predict(name, arguments(WorkingPoint.class)));
    }
}
