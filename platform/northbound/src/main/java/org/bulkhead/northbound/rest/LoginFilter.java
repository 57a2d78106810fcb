package org.bulkhead.northbound.rest;

import java.util.Optional;
import javax.servlet.http.HttpServletRequest;
import javax.ws.rs.container.ContainerRequestContext;
import javax.ws.rs.container.ContainerRequestFilter;
import javax.ws.rs.container.PreMatching;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.HttpHeaders;
import org.bulkhead.northbound.api.ErrorReply;
import org.bulkhead.northbound.api.Operator;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.relay.OperatorContext;
import org.bulkhead.northbound.relay.RelayedRequestHandler;

/** Establishes who is asking, before any route is looked for. The web container lets everybody through. */
@PreMatching
public final class LoginFilter implements ContainerRequestFilter {

    @Context
    private HttpServletRequest servlet;

    @Override
    public void filter(ContainerRequestContext request) {
        if (request.getProperty(RelayedRequestHandler.FROM) != null) {
            return; // The node that took the request has done it.
        }
        Operator.of(servlet)
                .ifPresentOrElse(
                        operator -> request.setSecurityContext(
                                new OperatorContext(Optional.of(operator), servlet.isSecure())),
                        () -> request.abortWith(RestResource.json(
                                        401,
                                        new ErrorReply(401, "Authorization: expected an ONOS account or an API token"))
                                .header(HttpHeaders.WWW_AUTHENTICATE, Operator.CHALLENGE)
                                .build()));
    }
}
