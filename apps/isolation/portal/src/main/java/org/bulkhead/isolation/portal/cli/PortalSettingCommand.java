package org.bulkhead.isolation.portal.cli;

import java.util.Optional;
import java.util.function.Function;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Option;
import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;

/** Shows one of the portal's settings, or replaces it from a file, or removes it. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public abstract class PortalSettingCommand<T> extends PortalCommand {
    @Option(name = "--remove", description = "Remove the setting")
    private boolean remove;

    @Argument(name = "file", description = "A file on the controller with the new setting")
    private String file;

    private final Class<T> type;
    private final Function<PortalService, Object> getter;
    private final Replacer<T> setter;

    interface Replacer<T> {
        Object set(PortalService portal, Optional<T> setting, Actor actor);
    }

    T load(String path) {
        return read(
                path,
                stream -> UserInput.of(Json.read(stream, RestResource.MAX_BODY_BYTES))
                        .as(type));
    }

    @Override
    protected final void run() {
        if (remove && file != null) {
            throw ApiException.invalid("--remove", "it takes no file");
        }
        printFields(
                remove || file != null
                        ? setter.set(portal(), Optional.ofNullable(file).map(this::load), admin())
                        : getter.apply(portal()));
    }
}
