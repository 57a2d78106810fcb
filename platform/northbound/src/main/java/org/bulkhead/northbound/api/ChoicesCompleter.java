package org.bulkhead.northbound.api;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.console.CommandLine;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.completers.StringsCompleter;
import org.bulkhead.northbound.relay.CommandRelay;

/** Completes an argument from whatever exists when Tab is pressed. */
public abstract class ChoicesCompleter implements Completer {
    protected abstract Stream<?> choices();

    /** For choices that depend on the words before the cursor, of which the first is the command. */
    protected Stream<?> choicesAfter(List<String> typed) {
        return choices();
    }

    @Override
    public final int complete(Session session, CommandLine line, List<String> candidates) {
        List<String> typed = Arrays.asList(line.getArguments()).subList(0, line.getCursorArgumentIndex());
        List<String> choices = CommandRelay.leader()
                .map(rpc -> CommandRelay.complete(rpc, this, typed))
                .orElseGet(() -> choicesHere(typed));
        return new StringsCompleter(choices).complete(session, line, candidates);
    }

    public final List<String> choicesHere(List<String> typed) {
        return choicesAfter(typed).map(Object::toString).collect(Collectors.toList());
    }
}
