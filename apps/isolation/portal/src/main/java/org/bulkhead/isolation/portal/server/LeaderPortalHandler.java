package org.bulkhead.isolation.portal.server;

import java.util.Optional;
import java.util.function.Consumer;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.api.CertificateSettings;
import org.bulkhead.isolation.portal.tls.ServerCertificate;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.Lifecycle;
import org.onlab.packet.IpAddress;

/** The leader's side of one API call that a {@link FollowerPortalServer} relays. The leader's own server relays too. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class LeaderPortalHandler implements ApiCall {
    private final RelayedPortalCall call;
    private final byte[] body;
    private Optional<String> newCookie = Optional.empty();
    private ClusterMessage reply;

    /** Serves all nodes until the result is closed. They present the certificate that this node's server does. */
    public static AutoCloseable start(ClusterRpc rpc, UserApi api, PortalServer server) {
        Lifecycle running = new Lifecycle();
        running.own(rpc.serve(
                RelayedPortalCall.SUBJECT,
                message -> new LeaderPortalHandler(message.head(RelayedPortalCall.class), message.body).answer(api)));
        running.own(rpc.serve(ServerSync.SUBJECT, message -> {
            String chain = message.head(ServerSync.class).chain;
            Optional<CertificateSettings> due = server.certificate().map(ServerCertificate::toPem);
            return ClusterMessage.of(
                    new ServerSync.Reply(api.url(), due.filter(pem -> !pem.certificate.equals(chain))));
        }));
        return running;
    }

    @Override
    public IpAddress peer() {
        return call.peer;
    }

    @Override
    public Optional<String> header(String name) {
        return Optional.ofNullable(call.headers.get(name));
    }

    @Override
    public String cookie() {
        return call.cookie;
    }

    @Override
    public void setCookie(String value) {
        newCookie = Optional.of(value);
    }

    @Override
    public void withBytes(Consumer<byte[]> then) {
        then.accept(body);
    }

    @Override
    public void send(int status, String type, byte[] content) {
        reply = ClusterMessage.of(new RelayedPortalCall.Reply(status, type, newCookie), content);
    }

    private ClusterMessage answer(UserApi api) {
        try {
            api.answer(this, call.post, call.route, call.url);
        } catch (ApiException e) {
            send(e.code(), "application/json", PortalExchange.error(e.code(), e.getMessage()));
        }
        return reply;
    }
}
