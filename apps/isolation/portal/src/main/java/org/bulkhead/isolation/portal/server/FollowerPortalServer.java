package org.bulkhead.isolation.portal.server;

import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.bulkhead.isolation.portal.tls.ServerCertificate;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;

/** The portal's server on a node of a cluster. It terminates TLS and serves the pages, and the leader answers the API. */
public final class FollowerPortalServer implements PortalBackend {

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
            ServerSync sync = new ServerSync(
                    server.certificate().map(own -> own.toPem().certificate).orElse(""));
            ServerSync.Reply reply = rpc.callLeader(ServerSync.SUBJECT, ClusterMessage.of(sync), Duration.ofSeconds(2))
                    .head(ServerSync.Reply.class);
            url = reply.url;
            reply.certificate.map(ServerCertificate::read).ifPresent(server::present);
        } catch (ApiException e) {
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
        Map<String, String> headers = new HashMap<>();
        HEADERS.forEach(name -> call.header(name).ifPresent(value -> headers.put(name, value)));
        RelayedPortalCall head = new RelayedPortalCall(post, route, portalUrl, call.peer(), call.cookie(), headers);
        if (post) {
            call.withBytes(body -> relay(ClusterMessage.of(head, body), call));
        } else {
            relay(ClusterMessage.of(head), call);
        }
    }

    private void relay(ClusterMessage question, ApiCall call) {
        ClusterMessage answer;
        try {
            answer = rpc.callLeader(RelayedPortalCall.SUBJECT, question, TIMEOUT);
        } catch (ApiException e) {
            throw ApiException.of(e.code(), "The portal cannot answer just now. Try again in a few seconds.");
        }
        RelayedPortalCall.Reply reply = answer.head(RelayedPortalCall.Reply.class);
        reply.cookie.ifPresent(call::setCookie);
        call.send(reply.status, reply.type, answer.body);
    }
}
