package org.bulkhead.common.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.AccessController;
import java.security.Principal;
import java.util.List;
import java.util.stream.Collectors;
import javax.security.auth.Subject;
import org.apache.karaf.shell.api.action.Action;
import org.apache.karaf.shell.api.action.Option;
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

    protected abstract void run();

    @Override
    public final Object execute() throws CommandException {
        try {
            run();
            return null;
        } catch (Problem e) {
            throw new CommandException(Text.printable(e.getMessage()));
        } catch (ServiceNotFoundException e) {
            throw new CommandException("the app is not running; if it does not start, ONOS's log says why");
        }
    }

    protected static <T> T service(Class<T> type) {
        return DefaultServiceDirectory.getService(type);
    }

    /** The user at the shell, who must have the admin role. A command gets no actor any other way. */
    protected static Actor admin() {
        if (!principals("RolePrincipal").contains("admin")) {
            throw Problem.forbidden("this command needs the admin role");
        }
        String client = principals("ClientPrincipal").stream().findFirst().orElse("console");
        return new Actor(principals("UserPrincipal").stream().findFirst().orElse("unknown"), client);
    }

    /** Opens a file on the controller, which only an admin may do. */
    protected static InputStream open(String file) throws IOException {
        admin();
        Path path = Path.of(file);
        if (!Files.isRegularFile(path)) {
            throw Problem.invalid("file", "the controller has no file " + Text.quoted(file));
        }
        return Files.newInputStream(path);
    }

    /** Prints the result as JSON if that was asked for, and otherwise the lines. */
    protected void print(JsonNode result, List<String> lines) {
        if (json) {
            System.out.println(result.toPrettyString());
        } else {
            lines.forEach(line -> System.out.println(Text.printable(line)));
        }
    }

    protected void print(JsonNode result, String line) {
        print(result, List.of(line));
    }

    /** Prints a document that is JSON either way. */
    protected void print(JsonNode document) {
        System.out.println(document.toPrettyString());
    }

    /** By class name, since Karaf's principals live outside the bundles. */
    private static List<String> principals(String type) {
        Subject subject = Subject.getSubject(AccessController.getContext());
        if (subject == null) {
            return List.of();
        }
        return subject.getPrincipals().stream()
                .filter(principal ->
                        principal.getClass().getName().equals("org.apache.karaf.jaas.boot.principal." + type))
                .map(Principal::getName)
                .collect(Collectors.toList());
    }
}
