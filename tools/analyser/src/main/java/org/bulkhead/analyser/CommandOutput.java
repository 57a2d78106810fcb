package org.bulkhead.analyser;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.util.List;
import org.bulkhead.runtime.api.SafeText;
import picocli.CommandLine;

/** Gives a command {@code --json}. Results go to standard output, and all else to standard error. */
public final class CommandOutput {
    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    private CommandLine.Model.CommandSpec command;

    @CommandLine.Option(names = "--json", description = "Print JSON.")
    private boolean json;

    public void print(JsonNode result, List<String> lines) {
        PrintWriter out = command.commandLine().getOut();
        if (json) {
            out.println(result.toPrettyString());
        } else {
            lines.forEach(line -> out.println(SafeText.printable(line)));
        }
        out.flush();
    }

    public void note(String line) {
        command.commandLine().getErr().println(SafeText.printable(line));
    }
}
