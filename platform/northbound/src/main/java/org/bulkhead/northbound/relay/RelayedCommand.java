package org.bulkhead.northbound.relay;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.CommandSet;
import org.bulkhead.northbound.api.Operator;
import org.bulkhead.runtime.api.ApiException;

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

    final String type;
    final JsonNode options;
    /** For a completer, the words before the cursor. */
    final List<String> words;

    final Operator operator;
    final Map<String, byte[]> files;

    static RelayedCommand of(Object action, List<String> words) {
        return new RelayedCommand(
                action.getClass().getName(),
                CommandOptions.MAPPER.valueToTree(action),
                words,
                ShellUser.current().operator(),
                new HashMap<>());
    }

    <T> T bind(List<CommandSet> offered, Class<T> kind) {
        Class<?> found = offered.stream()
                .flatMap(set -> set.types().stream())
                .filter(each -> each.getName().equals(type))
                .findAny()
                .orElseThrow(() -> ApiException.unavailable("the app is not running on the leader; its log says why"));
        return CommandOptions.MAPPER.convertValue(options, found.asSubclass(kind));
    }
}
