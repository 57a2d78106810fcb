package org.bulkhead.northbound.relay;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.ws.rs.core.SecurityContext;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Operator;

/** A request on its way to the leader, with the login that was established on the node that took it. */
@RequiredArgsConstructor
final class RelayedRequest {
    @RequiredArgsConstructor
    static final class Reply {
        final int status;
        final Map<String, List<String>> headers;
    }

    final String resource;
    final String method;
    final URI base;
    final URI uri;
    final Optional<Operator> operator;
    final String from;
    final Map<String, List<String>> headers;

    SecurityContext login() {
        return new OperatorContext(operator, base.getScheme().equals("https"));
    }
}
