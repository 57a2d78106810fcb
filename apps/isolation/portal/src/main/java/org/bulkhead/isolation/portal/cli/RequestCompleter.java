package org.bulkhead.isolation.portal.cli;

import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.northbound.api.ChoicesCompleter;

/** Completes the id of a request that waits for an answer. */
@Service
public final class RequestCompleter extends ChoicesCompleter {
    @Override
    protected Stream<?> choices() {
        return PortalCommand.portal().requests().stream()
                .filter(AccessRequest::isPending)
                .map(request -> request.id);
    }
}
