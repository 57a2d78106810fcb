package org.bulkhead.northbound.api;

import java.util.Optional;
import java.util.function.Function;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Option;
import org.bulkhead.runtime.api.ApiException;

/** Shows a setting, or replaces it from a file, or removes it. A file, since the shell keeps a history of its arguments. */
@RequiredArgsConstructor(access = AccessLevel.PROTECTED)
public abstract class SettingCommand<S, T> extends ShellCommand {
    @Option(name = "--remove", description = "Remove the setting")
    private boolean remove;

    @Argument(name = "file", description = "A file on the controller with the new setting")
    private String file;

    private final Class<S> service;
    private final Class<T> type;
    private final Function<S, Object> getter;
    private final Replacer<S, T> setter;

    public interface Replacer<S, T> {
        Object set(S service, Optional<T> setting, Actor actor);
    }

    protected T load(String path) {
        return readJson(path, type);
    }

    @Override
    protected final void run() {
        if (remove && file != null) {
            throw ApiException.invalid("--remove", "it takes no file");
        }
        printFields(
                remove || file != null
                        ? setter.set(service(service), Optional.ofNullable(file).map(this::load), admin())
                        : getter.apply(service(service)));
    }
}
