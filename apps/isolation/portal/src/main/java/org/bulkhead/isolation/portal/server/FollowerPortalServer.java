package org.bulkhead.isolation.portal.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.bulkhead.isolation.portal.tls.ServerCertificate;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;

/** The portal's server on a node of a cluster. It ends TLS and serves the pages, and the leader answers the API. */
public final class FollowerPortalServer implements PortalBackend {
    static final String CALL = "portal-call";
    static final String FRONT = "portal-front";

    private static final List<String> HEADERS = List.of("Origin", "Host", "Content-Type", "X-CSRF-Token", "User-Agent");
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    public final PortalServer server;

    private final ClusterRpc rpc;
    private volatile Optional<URI> url = Optional.empty();

    public FollowerPortalServer(ClusterRpc rpc, LongSupplier clock) {
        this.rpc = rpc;
        server = new PortalServer(this, clock);
    }

    /** Learns the portal's URL and certificate, or keeps the last while no node leads. False until it has some. */
    public boolean follow() {
        try {
            ClusterMessage held = ClusterMessage.of(Json.object()
                    .put("chain", server.certificate().map(FollowerPortalServer::chain).orElse("")));
            JsonNode front = rpc.callLeader(FRONT, held, Duration.ofSeconds(2)).head(JsonNode.class);
            url = Optional.ofNullable(front.get("url").textValue()).map(URI::create);
            if (front.has("certificate")) {
                server.present(ServerCertificate.read(front.get("certificate")));
            }
        } catch (Problem e) {
            if (e.code() != 503) {
                throw e;
            }
        }
        return server.certificate().isPresent();
    }

    @Override
    public Optional<URI> url() {
        return url;
    }

    @Override
    public void answer(ApiCall call, boolean post, String route, String portalUrl) {
        ObjectNode head = Json.object()
                .put("post", post)
                .put("route", route)
                .put("url", portalUrl)
                .put("peer", call.peer().toString())
                .put("cookie", call.cookie());
        ObjectNode headers = head.putObject("headers");
        HEADERS.forEach(name -> call.header(name).ifPresent(value -> headers.put(name, value)));
        if (post) {
            call.withBytes(body -> relay(ClusterMessage.of(head, body), call));
        } else {
            relay(ClusterMessage.of(head), call);
        }
    }

    static String chain(ServerCertificate certificate) {
        return certificate.toStored().get("certificate").asText();
    }

    private void relay(ClusterMessage question, ApiCall call) {
        ClusterMessage answer;
        try {
            answer = rpc.callLeader(CALL, question, TIMEOUT);
        } catch (Problem e) {
            throw Problem.of(e.code(), "The portal cannot answer just now. Try again in a few seconds.");
        }
        if (answer.head(JsonNode.class).has("cookie")) {
            call.setCookie(answer.head(JsonNode.class).get("cookie").asText());
        }
        call.send(
                answer.head(JsonNode.class).get("status").asInt(),
                answer.head(JsonNode.class).get("type").asText(),
                answer.body);
    }
}
