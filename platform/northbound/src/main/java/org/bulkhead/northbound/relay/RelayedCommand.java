package org.bulkhead.northbound.relay;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.runtime.api.ApiException;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** A command or a completer on its way to the leader. */
@RequiredArgsConstructor
final class RelayedCommand {
    /** What the leader printed is in the body. */
    @RequiredArgsConstructor
    static final class Reply {
        /** The command has not run, and needs this file of the user's node. */
        final Optional<String> missingFile;

        final Optional<String> failure;
    }

    final String bundle;
    final String type;
    final JsonNode options;
    /** For a completer, the words before the cursor. */
    final List<String> words;

    final Optional<Actor> admin;
    final Map<String, byte[]> files;

    static RelayedCommand of(Object action, List<String> words) {
        return new RelayedCommand(
                FrameworkUtil.getBundle(action.getClass()).getSymbolicName(),
                action.getClass().getName(),
                CommandOptions.MAPPER.valueToTree(action),
                words,
                ShellUser.current().admin(),
                new HashMap<>());
    }

    <T> T bind(BundleContext bundles, Class<T> kind) {
        ApiException absent = ApiException.unavailable("the app is not running on the leader; its log says why");
        Bundle app = Stream.of(bundles.getBundles())
                .filter(each -> bundle.equals(each.getSymbolicName()))
                .findAny()
                .orElseThrow(() -> absent);
        try {
            return CommandOptions.MAPPER.convertValue(
                    options, app.loadClass(type).asSubclass(kind));
        } catch (ClassNotFoundException e) {
            throw absent;
        }
    }
}
