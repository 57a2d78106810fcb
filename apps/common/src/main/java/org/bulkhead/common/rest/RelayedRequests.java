package org.bulkhead.common.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Futures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.security.Principal;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import javax.ws.rs.core.SecurityContext;
import org.bulkhead.common.Problem;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.cluster.Cluster;
import org.bulkhead.common.cluster.Letter;
import org.bulkhead.common.json.Json;
import org.glassfish.jersey.internal.MapPropertiesDelegate;
import org.glassfish.jersey.server.ApplicationHandler;
import org.glassfish.jersey.server.ContainerRequest;
import org.glassfish.jersey.server.ContainerResponse;
import org.glassfish.jersey.server.spi.Container;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The leader's end of {@link LeaderRelay}: runs a request through the app's own routes, as the user who sent it. */
@Component(
        immediate = true,
        service = {})
public final class RelayedRequests {
    static final String SUBJECT = "rest";
    /** A property of a relayed request, which no header can set: the client's address. */
    static final String FROM = "org.bulkhead.from";

    /** Static, because the web container makes the apps' applications and knows nothing of components. */
    private static final Set<Container> CONTAINERS = new CopyOnWriteArraySet<>();

    @Reference
    Cluster cluster;

    private final Teardown running = new Teardown();

    static void add(Container container) {
        CONTAINERS.add(container);
    }

    static void remove(Container container) {
        CONTAINERS.remove(container);
    }

    @Activate
    void activate() {
        if (!cluster.isSingle()) {
            running.own(cluster.peers().answer(SUBJECT, this::answer));
        }
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private Letter answer(Letter question) {
        JsonNode head = question.head;
        ContainerRequest request = new ContainerRequest(
                URI.create(head.get("base").asText()),
                URI.create(head.get("uri").asText()),
                head.get("method").asText(),
                new Login(head),
                new MapPropertiesDelegate());
        request.setProperty(FROM, head.get("from").asText());
        head.get("headers")
                .fields()
                .forEachRemaining(
                        header -> header.getValue().forEach(value -> request.header(header.getKey(), value.asText())));
        request.setEntityStream(new ByteArrayInputStream(question.body));

        ByteArrayOutputStream body = new ByteArrayOutputStream();
        ContainerResponse response =
                Futures.getUnchecked(routesOf(head.get("resource").asText()).apply(request, body));
        ObjectNode answer = Json.object().put("status", response.getStatus());
        ObjectNode headers = answer.putObject("headers");
        response.getStringHeaders().forEach((name, values) -> headers.set(name, Json.strings(values)));
        headers.putArray("Bulkhead-Node").add(cluster.peers().self());
        return new Letter(answer, body.toByteArray());
    }

    private static ApplicationHandler routesOf(String resource) {
        return CONTAINERS.stream()
                .filter(container -> container.getConfiguration().getClasses().stream()
                        .anyMatch(type -> type.getName().equals(resource)))
                .findAny()
                .orElseThrow(() -> Problem.unavailable("the app is not running on the leader; its log says why"))
                .getApplicationHandler();
    }

    /** What ONOS's login established on the node that was asked. */
    private static final class Login implements SecurityContext {
        private final JsonNode head;

        Login(JsonNode head) {
            this.head = head;
        }

        @Override
        public Principal getUserPrincipal() {
            return head.hasNonNull("user") ? head.get("user")::asText : null;
        }

        @Override
        public boolean isUserInRole(String role) {
            return Iterables.any(head.get("roles"), held -> held.asText().equals(role));
        }

        @Override
        public boolean isSecure() {
            return head.get("base").asText().startsWith("https:");
        }

        @Override
        public String getAuthenticationScheme() {
            return head.hasNonNull("user") ? BASIC_AUTH : null;
        }
    }
}
