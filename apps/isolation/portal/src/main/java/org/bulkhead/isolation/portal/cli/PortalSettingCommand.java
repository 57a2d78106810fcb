package org.bulkhead.isolation.portal.cli;

import java.util.Optional;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Option;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.runtime.api.Problem;

/** Shows one of the portal's settings, or replaces it from a file, or removes it. */
public abstract class PortalSettingCommand<T> extends PortalCommand {
    @Option(name = "--remove", description = "Remove the setting")
    private boolean remove;

    @Argument(name = "file", description = "A file on the controller with the new setting")
    private String file;

    abstract Object get();

    abstract Object set(Optional<T> setting, Actor actor);

    abstract T load(String path);

    @Override
    protected final void run() {
        if (remove && file != null) {
            throw Problem.invalid("--remove", "it takes no file");
        }
        printFields(remove || file != null ? set(Optional.ofNullable(file).map(this::load), admin()) : get());
    }
}
