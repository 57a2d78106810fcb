package org.bulkhead.northbound.relay;

import com.google.common.util.concurrent.Futures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
import org.glassfish.jersey.internal.MapPropertiesDelegate;
import org.glassfish.jersey.server.ApplicationHandler;
import org.glassfish.jersey.server.ContainerRequest;
import org.glassfish.jersey.server.ContainerResponse;
import org.glassfish.jersey.server.spi.Container;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The leader's end of {@link RestRelay}: runs a request through the app's own routes, as the user who sent it. */
@Component(
        immediate = true,
        service = {})
public final class RelayedRequestHandler {
    static final String SUBJECT = "rest";
    /** A property of a relayed request, which no header can set: the client's address. */
    public static final String FROM = "org.bulkhead.from";

    /** Static, because the web container makes the apps' applications and knows nothing of components. */
    private static final Set<Container> CONTAINERS = new CopyOnWriteArraySet<>();

    @Reference
    ClusterRuntime cluster;

    private final Lifecycle running = new Lifecycle();

    static void add(Container container) {
        CONTAINERS.add(container);
    }

    static void remove(Container container) {
        CONTAINERS.remove(container);
    }

    @Activate
    void activate() {
        if (!cluster.isSingle()) {
            running.own(cluster.rpc().serve(SUBJECT, this::handle));
        }
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private ClusterMessage handle(ClusterMessage message) {
        RelayedRequest relayed = message.head(RelayedRequest.class);
        ContainerRequest request = new ContainerRequest(
                relayed.base, relayed.uri, relayed.method, relayed.login(), new MapPropertiesDelegate());
        request.setProperty(FROM, relayed.from);
        request.headers(relayed.headers);
        request.setEntityStream(new ByteArrayInputStream(message.body));
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        ContainerResponse response =
                Futures.getUnchecked(routesOf(relayed.resource).apply(request, body));
        Map<String, List<String>> headers = new LinkedHashMap<>(response.getStringHeaders());
        headers.put("Bulkhead-Node", List.of(cluster.rpc().self()));
        return ClusterMessage.of(new RelayedRequest.Reply(response.getStatus(), headers), body.toByteArray());
    }

    private static ApplicationHandler routesOf(String resource) {
        return CONTAINERS.stream()
                .filter(container -> container.getConfiguration().getClasses().stream()
                        .anyMatch(type -> type.getName().equals(resource)))
                .findAny()
                .orElseThrow(() -> ApiException.unavailable("the app is not running on the leader; its log says why"))
                .getApplicationHandler();
    }
}
