package org.bulkhead.northbound.relay;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import javax.servlet.http.HttpServletRequest;
import javax.ws.rs.Priorities;
import javax.ws.rs.container.ContainerRequestContext;
import javax.ws.rs.container.ContainerRequestFilter;
import javax.ws.rs.container.DynamicFeature;
import javax.ws.rs.container.ResourceInfo;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.FeatureContext;
import javax.ws.rs.core.Response;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.NodeLocal;
import org.bulkhead.northbound.api.Operator;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.glassfish.jersey.server.spi.Container;
import org.glassfish.jersey.server.spi.ContainerLifecycleListener;
import org.onlab.osgi.DefaultServiceDirectory;

/** On a cluster, hands each request to the leader, once this node has checked its login, role and origin. */
public final class RestRelay implements DynamicFeature, ContainerLifecycleListener {
    /** The largest that any route takes, which is isolation's policy. */
    private static final int MAX_BODY_BYTES = 64 << 20;
    /** An agent's token is checked only by the leader, so anyone can send this much. */
    private static final int MAX_ANONYMOUS_BYTES = 4 << 20;

    private static final Duration RPC_TIMEOUT = Duration.ofMinutes(10);

    @Context
    private HttpServletRequest servlet;

    @Override
    public void configure(ResourceInfo route, FeatureContext context) {
        Class<?> resource = route.getResourceClass();
        if (RestResource.class.isAssignableFrom(resource)
                && !resource.isAnnotationPresent(NodeLocal.class)
                && !route.getResourceMethod().isAnnotationPresent(NodeLocal.class)) {
            context.register(new Filter(resource), Priorities.USER + 1);
        }
    }

    @Override
    public void onStartup(Container container) {
        RelayedRequestHandler.add(container);
    }

    @Override
    public void onReload(Container container) {
        RelayedRequestHandler.add(container);
    }

    @Override
    public void onShutdown(Container container) {
        RelayedRequestHandler.remove(container);
    }

    private RelayedRequest describe(ContainerRequestContext request, Class<?> resource) {
        Optional<Operator> user = operatorOf(request);
        return new RelayedRequest(
                resource.getName(),
                request.getMethod(),
                request.getUriInfo().getBaseUri(),
                request.getUriInfo().getRequestUri(),
                user,
                servlet.getRemoteAddr(),
                // An operator's password has done its work, and need not cross the cluster's network.
                Maps.filterKeys(
                        request.getHeaders(), name -> user.isEmpty() || !name.equalsIgnoreCase("Authorization")));
    }

    private static Optional<Operator> operatorOf(ContainerRequestContext request) {
        return Optional.ofNullable(request.getSecurityContext().getUserPrincipal())
                .filter(Operator.class::isInstance)
                .map(Operator.class::cast);
    }

    private static byte[] body(ContainerRequestContext request) throws IOException {
        int limit = operatorOf(request).isEmpty() ? MAX_ANONYMOUS_BYTES : MAX_BODY_BYTES;
        byte[] body = request.getEntityStream().readNBytes(limit + 1);
        if (body.length > limit) {
            throw ApiException.tooLarge("body: larger than the limit of " + limit + " bytes");
        }
        return body;
    }

    private static Response response(ClusterMessage message) {
        RelayedRequest.Reply reply = message.head(RelayedRequest.Reply.class);
        Response.ResponseBuilder response = Response.status(reply.status);
        reply.headers.forEach((name, values) -> values.forEach(value -> response.header(name, value)));
        return response.entity(message.body.length == 0 ? null : message.body).build();
    }

    @RequiredArgsConstructor
    private final class Filter implements ContainerRequestFilter {
        private final Class<?> resource;

        @Override
        public void filter(ContainerRequestContext request) throws IOException {
            ClusterRuntime cluster = DefaultServiceDirectory.getService(ClusterRuntime.class);
            if (!cluster.isSingle() && request.getProperty(RelayedRequestHandler.FROM) == null) {
                ClusterMessage question = ClusterMessage.of(describe(request, resource), body(request));
                request.abortWith(
                        response(cluster.rpc().callLeader(RelayedRequestHandler.SUBJECT, question, RPC_TIMEOUT)));
            }
        }
    }
}
