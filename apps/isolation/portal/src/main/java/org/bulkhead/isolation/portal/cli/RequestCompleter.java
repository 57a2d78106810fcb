package org.bulkhead.isolation.portal.cli;

import java.util.Map;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.northbound.api.ChoicesCompleter;

/** Completes the id of a request that waits for an answer. */
@Service
public final class RequestCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return PortalCommand.portal().requests(Map.of("state", "pending")).findValuesAsText("id").stream();
    }
}
