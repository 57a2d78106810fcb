package org.bulkhead.sizing.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.sizing.api.ProfilingRequest;
import org.bulkhead.sizing.api.ProfilingRun;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "start", description = "Begins to profile a test instance")
public final class ProfilingStartCommand extends ShellCommand {
    @Argument(index = 0, name = "file", description = "JSON, on the controller", required = true)
    private String file;

    @Override
    protected void run() {
        ProfilingRun run = service(SizingService.class).startRun(readJson(file, ProfilingRequest.class), admin());
        print(run, "Taking " + run.total + " samples; sizing:runs shows the progress");
    }
}
