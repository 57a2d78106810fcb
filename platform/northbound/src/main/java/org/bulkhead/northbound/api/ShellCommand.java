package org.bulkhead.northbound.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.karaf.shell.api.action.Action;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.CommandException;
import org.bulkhead.northbound.relay.CommandOptions;
import org.bulkhead.northbound.relay.CommandRelay;
import org.bulkhead.northbound.relay.ShellUser;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;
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
            CommandRelay.leader().ifPresentOrElse(rpc -> CommandRelay.send(rpc, this), this::runHere);
            return null;
        } catch (ApiException e) {
            throw new CommandException(
                    e.getMessage().lines().map(SafeText::printable).collect(Collectors.joining("\n")));
        }
    }

    public final void runHere() {
        try {
            run();
        } catch (ServiceNotFoundException e) {
            throw ApiException.unavailable("the app is not running; if it does not start, ONOS's log says why");
        }
    }

    protected static <T> T service(Class<T> type) {
        return DefaultServiceDirectory.getService(type);
    }

    /** Binds the options and arguments whose fields are named as the request's are, with the checks that REST makes. */
    protected final <T> T arguments(Class<T> request) {
        return arguments(Json.fieldsOf(request)).as(request);
    }

    protected final UserInput arguments(Collection<String> fields) {
        return UserInput.of(CommandOptions.MAPPER.<ObjectNode>valueToTree(this).retain(fields))
                .knowing(SwitchNames.IN_ONOS);
    }

    /** The user at the shell, who must have the role.  */
    protected static Actor actingAs(Role role) {
        return operator().actingAs(role);
    }

    protected static Operator operator() {
        return ShellUser.current().operator();
    }

    protected static Actor admin() {
        return actingAs(Role.ADMIN);
    }

    /** Reads a file on the controller, which only an admin may do. */
    protected static <T> T read(String file, Function<InputStream, T> reader) {
        try (InputStream stream = open(file)) {
            return reader.apply(stream);
        } catch (IOException | UncheckedIOException e) {
            throw ApiException.invalid("file", SafeText.quoted(file) + " cannot be read: " + e.getMessage());
        }
    }

    protected static <T> T readJson(String file, Class<T> type) {
        return read(
                file,
                stream -> UserInput.of(Json.read(stream, RestResource.MAX_BODY_BYTES))
                        .knowing(SwitchNames.IN_ONOS)
                        .as(type));
    }

    /** Opens such a file. */
    protected static InputStream open(String file) throws IOException {
        admin();
        return ShellUser.current().open(file);
    }

    /** The user's terminal, which on a cluster may be at another node. */
    protected static PrintStream out() {
        return ShellUser.current().out();
    }

    /** Standard error, which Karaf passes on only to an interactive shell. {@link #showProgress} reaches any. */
    protected static PrintStream progress() {
        return ShellUser.current().progress();
    }

    /**
     * Shows a sign of life at once, unless JSON was asked for or another node relayed the command. Under
     * {@code ssh HOST COMMAND}, the session's console is the only stream that can be flushed.
     */
    protected final void showProgress(String line) {
        if (!json && session != null) {
            session.getConsole().println(SafeText.printable(line));
            session.getConsole().flush();
        }
    }

    /** Prints the result as JSON if that was asked for, and otherwise the lines. */
    protected void print(Object result, List<String> lines) {
        if (json) {
            out().println(Json.tree(result).toPrettyString());
        } else {
            lines.forEach(line -> out().println(SafeText.printable(line)));
        }
    }

    protected void print(Object result, String line) {
        print(result, List.of(line));
    }

    /** Prints a document that is JSON either way. */
    protected void print(Object document) {
        out().println(Json.tree(document).toPrettyString());
    }

    /** Prints an object with one field on a line. */
    protected void printFields(Object object) {
        List<String> lines = new ArrayList<>();
        Json.tree(object).fields().forEachRemaining(field -> {
            JsonNode value = field.getValue();
            if (field.getKey().equals("warnings")) {
                value.forEach(warning -> lines.add("WARNING: " + warning.asText()));
            } else if (!value.asText().startsWith("-----BEGIN")) {
                lines.add(field.getKey() + ": "
                        + (value.isObject() || value.path(0).isObject() ? value.toString() : TextTable.cell(value)));
            }
        });
        print(object, lines);
    }
}
