package org.bulkhead.common.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Action;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.CommandException;
import org.bulkhead.common.Problem;
import org.bulkhead.common.Text;
import org.bulkhead.common.audit.Actor;
import org.onlab.osgi.DefaultServiceDirectory;
import org.onlab.osgi.ServiceNotFoundException;

/**
 * A Karaf command of Bulkhead's. Unlike ONOS's base class it fails with an exit status, and it checks roles itself,
 * because ONOS's access list names only ONOS's own commands.
 */
public abstract class ShellCommand implements Action {
    @Option(name = "-j", aliases = "--json", description = "Print JSON, as the REST API does")
    private boolean json;

    /** Null in a command that another node has relayed. */
    @Reference
    private Session session;

    protected abstract void run();

    @Override
    public final Object execute() throws CommandException {
        try {
            CommandRelay.wayFor(this).ifPresentOrElse(peers -> CommandRelay.send(peers, this), this::runHere);
            return null;
        } catch (Problem e) {
            throw new CommandException(Text.printable(e.getMessage()));
        }
    }

    final void runHere() {
        try {
            run();
        } catch (ServiceNotFoundException e) {
            throw Problem.unavailable("the app is not running; if it does not start, ONOS's log says why");
        }
    }

    protected static <T> T service(Class<T> type) {
        return DefaultServiceDirectory.getService(type);
    }

    /** The user at the shell, who must have the admin role. A command gets no actor any other way. */
    protected static Actor admin() {
        return Caller.CURRENT.get().admin().orElseThrow(() -> Problem.forbidden("this command needs the admin role"));
    }

    /** Opens a file on the controller, which only an admin may do. */
    protected static InputStream open(String file) throws IOException {
        admin();
        return Caller.CURRENT.get().open(file);
    }

    /** The user's terminal, which on a cluster may be at another node. */
    protected static PrintStream out() {
        return Caller.CURRENT.get().out();
    }

    /** Standard error, which Karaf passes on only to an interactive shell. {@link #showProgress} reaches any. */
    protected static PrintStream progress() {
        return Caller.CURRENT.get().progress();
    }

    /**
     * Shows a sign of life at once, unless JSON was asked for or another node relayed the command. Under
     * {@code ssh HOST COMMAND}, the session's console is the only stream that can be flushed.
     */
    protected final void showProgress(String line) {
        if (!json && session != null) {
            session.getConsole().println(Text.printable(line));
            session.getConsole().flush();
        }
    }

    /** Prints the result as JSON if that was asked for, and otherwise the lines. */
    protected void print(JsonNode result, List<String> lines) {
        if (json) {
            out().println(result.toPrettyString());
        } else {
            lines.forEach(line -> out().println(Text.printable(line)));
        }
    }

    protected void print(JsonNode result, String line) {
        print(result, List.of(line));
    }

    /** Prints a document that is JSON either way. */
    protected void print(JsonNode document) {
        out().println(document.toPrettyString());
    }
}
