package org.bulkhead.northbound.relay;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.AccessController;
import java.security.Principal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.security.auth.Subject;
import org.bulkhead.northbound.api.Operator;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** The shell in which a command was typed, on this node unless a subclass says otherwise. */
public class ShellUser {
    /** Set only while a relayed command runs. A value that stayed on Karaf's threads would keep the app's classes. */
    static final ThreadLocal<ShellUser> RELAYED = new ThreadLocal<>();

    public static ShellUser current() {
        return Objects.requireNonNullElseGet(RELAYED.get(), ShellUser::new);
    }

    public Operator operator() {
        return new Operator(
                principals("UserPrincipal").stream().findFirst().orElse("unknown"),
                Role.matching(principals("RolePrincipal")::contains),
                principals("ClientPrincipal").stream().findFirst().orElse("console"),
                Optional.empty());
    }

    public InputStream open(String file) throws IOException {
        Path path = Path.of(file);
        if (!Files.isRegularFile(path)) {
            throw ApiException.invalid("file", "the controller has no file " + SafeText.quoted(file));
        }
        return Files.newInputStream(path);
    }

    public PrintStream out() {
        return System.out;
    }

    public PrintStream progress() {
        return System.err;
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
