package org.bulkhead.northbound.relay;

import java.net.URI;
import java.security.Principal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.ws.rs.core.SecurityContext;
import lombok.RequiredArgsConstructor;

/** A request on its way to the leader, with what ONOS's login established on the node that took it. */
@RequiredArgsConstructor
final class RelayedRequest implements SecurityContext {
    @RequiredArgsConstructor
    static final class Reply {
        final int status;
        final Map<String, List<String>> headers;
    }

    final String resource;
    final String method;
    final URI base;
    final URI uri;
    final Optional<String> user;
    final List<String> roles;
    final String from;
    final Map<String, List<String>> headers;

    @Override
    public Principal getUserPrincipal() {
        return user.<Principal>map(name -> () -> name).orElse(null);
    }

    @Override
    public boolean isUserInRole(String role) {
        return roles.contains(role);
    }

    @Override
    public boolean isSecure() {
        return base.getScheme().equals("https");
    }

    @Override
    public String getAuthenticationScheme() {
        return user.isPresent() ? BASIC_AUTH : null;
    }
}
