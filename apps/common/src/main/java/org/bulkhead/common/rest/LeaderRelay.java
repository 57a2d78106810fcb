package org.bulkhead.common.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.security.Principal;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.servlet.http.HttpServletRequest;
import javax.ws.rs.Priorities;
import javax.ws.rs.container.ContainerRequestContext;
import javax.ws.rs.container.ContainerRequestFilter;
import javax.ws.rs.container.DynamicFeature;
import javax.ws.rs.container.ResourceInfo;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.FeatureContext;
import javax.ws.rs.core.Response;
import org.bulkhead.common.Problem;
import org.bulkhead.common.cluster.Cluster;
import org.bulkhead.common.cluster.Letter;
import org.bulkhead.common.cluster.NodeLocal;
import org.bulkhead.common.json.Json;
import org.glassfish.jersey.server.spi.Container;
import org.glassfish.jersey.server.spi.ContainerLifecycleListener;
import org.onlab.osgi.DefaultServiceDirectory;

/** On a cluster, hands each request to the leader, once this node has checked its login, role and origin. */
public final class LeaderRelay implements DynamicFeature, ContainerLifecycleListener {
    /** The largest that any route takes, which is isolation's policy. */
    private static final int MAX_BODY_BYTES = 64 << 20;
    /** An agent's token is checked only by the leader, so anyone can send this much. */
    private static final int MAX_ANONYMOUS_BYTES = 4 << 20;

    private static final Duration PATIENCE = Duration.ofMinutes(10);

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
        RelayedRequests.add(container);
    }

    @Override
    public void onReload(Container container) {
        RelayedRequests.add(container);
    }

    @Override
    public void onShutdown(Container container) {
        RelayedRequests.remove(container);
    }

    private ObjectNode describe(ContainerRequestContext request, Class<?> resource) {
        Principal user = request.getSecurityContext().getUserPrincipal();
        ObjectNode head = Json.object()
                .put("resource", resource.getName())
                .put("method", request.getMethod())
                .put("base", request.getUriInfo().getBaseUri().toString())
                .put("uri", request.getUriInfo().getRequestUri().toString())
                .put("user", user == null ? null : user.getName())
                .put("from", servlet.getRemoteAddr());
        List<String> roles = Stream.of("admin", "viewer")
                .filter(request.getSecurityContext()::isUserInRole)
                .collect(Collectors.toList());
        head.set("roles", Json.strings(roles));
        ObjectNode headers = head.putObject("headers");
        request.getHeaders().forEach((name, values) -> {
            // An operator's password has done its work, and need not cross the cluster's network.
            if (user == null || !name.equalsIgnoreCase("Authorization")) {
                headers.set(name, Json.strings(values));
            }
        });
        return head;
    }

    private static byte[] body(ContainerRequestContext request) throws IOException {
        int limit = request.getSecurityContext().getUserPrincipal() == null ? MAX_ANONYMOUS_BYTES : MAX_BODY_BYTES;
        byte[] body = request.getEntityStream().readNBytes(limit + 1);
        if (body.length > limit) {
            throw Problem.tooLarge("body: larger than the limit of " + limit + " bytes");
        }
        return body;
    }

    private static Response response(Letter answer) {
        Response.ResponseBuilder response =
                Response.status(answer.head.get("status").asInt());
        answer.head
                .get("headers")
                .fields()
                .forEachRemaining(
                        header -> header.getValue().forEach(value -> response.header(header.getKey(), value.asText())));
        return response.entity(answer.body.length == 0 ? null : answer.body).build();
    }

    private final class Filter implements ContainerRequestFilter {
        private final Class<?> resource;

        Filter(Class<?> resource) {
            this.resource = resource;
        }

        @Override
        public void filter(ContainerRequestContext request) throws IOException {
            Cluster cluster = DefaultServiceDirectory.getService(Cluster.class);
            if (!cluster.isSingle() && request.getProperty(RelayedRequests.FROM) == null) {
                Letter question = new Letter(describe(request, resource), body(request));
                request.abortWith(response(cluster.peers().askLeader(RelayedRequests.SUBJECT, question, PATIENCE)));
            }
        }
    }
}
