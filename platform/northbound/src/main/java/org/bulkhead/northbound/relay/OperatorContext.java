package org.bulkhead.northbound.relay;

import java.security.Principal;
import java.util.Optional;
import javax.ws.rs.core.SecurityContext;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Operator;
import org.bulkhead.northbound.api.Role;

/** Shows an operator to Jersey. An agent's request has none. */
@RequiredArgsConstructor
public final class OperatorContext implements SecurityContext {
    private final Optional<Operator> operator;
    private final boolean secure;

    @Override
    public Principal getUserPrincipal() {
        return operator.orElse(null);
    }

    @Override
    public boolean isUserInRole(String role) {
        return operator.filter(known -> Role.matching(role::equals).stream().anyMatch(known.roles::contains))
                .isPresent();
    }

    @Override
    public boolean isSecure() {
        return secure;
    }

    @Override
    public String getAuthenticationScheme() {
        return null;
    }
}
