package org.bulkhead.analyser;

import org.bulkhead.analyser.botdetect.BotdetectCommand;
import org.bulkhead.analyser.dosguard.DosguardCommand;
import org.bulkhead.analyser.fwoffload.FwoffloadCommand;
import org.bulkhead.analyser.isolation.IsolationCommand;
import org.bulkhead.analyser.routing.RoutingCommand;
import org.bulkhead.analyser.sizing.SizingCommand;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;
import picocli.CommandLine;

/** The offline analyser's command line. Each app is a subcommand. */
@CommandLine.Command(
        name = "bulkhead",
        description = "Runs the apps' decisions on recorded traffic or on a model, with no controller.",
        subcommands = {
            BotdetectCommand.class,
            DosguardCommand.class,
            FwoffloadCommand.class,
            IsolationCommand.class,
            RoutingCommand.class,
            SizingCommand.class
        })
public final class AnalyserMain {
    private static final int FAILED = 1;

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    private boolean help;

    static {
        // ojAlgo would print a notice about the hardware, into the JSON.
        System.setProperty("shut.up.ojAlgo", "true");
    }

    private AnalyserMain() {}

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new AnalyserMain())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, line, all) -> {
                    if (!(failure instanceof ApiException)) {
                        throw failure;
                    }
                    line.getErr().println("bulkhead: " + SafeText.printable(failure.getMessage()));
                    return FAILED;
                });
    }
}
