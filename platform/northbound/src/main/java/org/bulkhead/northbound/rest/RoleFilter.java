package org.bulkhead.northbound.rest;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.ws.rs.Priorities;
import javax.ws.rs.container.ContainerRequestFilter;
import javax.ws.rs.container.DynamicFeature;
import javax.ws.rs.container.ResourceInfo;
import javax.ws.rs.core.FeatureContext;
import org.bulkhead.northbound.api.Operator;
import org.bulkhead.northbound.api.RequiresRole;
import org.bulkhead.northbound.api.Role;

/** Refuses an operator who lacks the role that a route needs. */
public final class RoleFilter implements DynamicFeature {
    private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");

    @Override
    public void configure(ResourceInfo route, FeatureContext context) {
        Optional<Role> stated = Optional.ofNullable(route.getResourceMethod().getAnnotation(RequiresRole.class))
                .map(RequiresRole::value);
        ContainerRequestFilter filter =
                request -> ((Operator) request.getSecurityContext().getUserPrincipal())
                        .actingAs(stated.orElse(READS.contains(request.getMethod()) ? Role.VIEWER : Role.ADMIN));
        context.register(filter, Map.<Class<?>, Integer>of(ContainerRequestFilter.class, Priorities.AUTHORIZATION));
    }
}
