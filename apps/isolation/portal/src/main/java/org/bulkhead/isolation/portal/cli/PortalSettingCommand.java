package org.bulkhead.isolation.portal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Option;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.runtime.api.Problem;

/** Shows one of the portal's settings, or replaces it from a file, or removes it. */
public abstract class PortalSettingCommand extends PortalCommand {
    @Option(name = "--remove", description = "Remove the setting")
    private boolean remove;

    @Argument(name = "file", description = "A file on the controller with the new setting")
    private String file;

    abstract JsonNode get();

    abstract JsonNode set(Optional<JsonNode> setting, Actor actor);

    JsonNode load(String path) {
        return json(path);
    }

    @Override
    protected final void run() {
        if (remove && file != null) {
            throw Problem.invalid("--remove", "it takes no file");
        }
        printFields(remove || file != null ? set(Optional.ofNullable(file).map(this::load), admin()) : get());
    }
}
