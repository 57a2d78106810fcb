package org.bulkhead.sizing.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.sizing.api.ProfilingRun;
import org.bulkhead.sizing.api.SizingService;

@Service
@Command(scope = "sizing", name = "resume", description = "Goes on with a run that was cancelled or has failed")
public final class ProfilingResumeCommand extends ShellCommand {
    @Argument(index = 0, name = "name", description = "The profile", required = true)
    private String name;

    @Override
    protected void run() {
        ProfilingRun run = service(SizingService.class).resumeRun(name, admin());
        print(run, "Taking " + (run.total - run.done) + " more samples");
    }
}
