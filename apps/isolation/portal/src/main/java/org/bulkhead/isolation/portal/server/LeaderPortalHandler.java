package org.bulkhead.isolation.portal.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.admin.PortalAssembly;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.Problem;
import org.onlab.packet.IpAddress;

/** The leader's end of every {@link FollowerPortalServer}, its own included. */
public final class LeaderPortalHandler implements AutoCloseable {
    private final Lifecycle running = new Lifecycle();

    /** All nodes present the certificate that this node's server does. */
    public LeaderPortalHandler(ClusterRpc rpc, PortalAssembly portal, PortalServer server, LongSupplier clock) {
        UserApi api = new UserApi(portal, clock);
        running.own(rpc.serve(FollowerPortalServer.CALL, letter -> new Relayed(letter).answerBy(api)));
        running.own(rpc.serve(FollowerPortalServer.FRONT, held -> {
            ObjectNode front =
                    Json.object().put("url", portal.url().map(URI::toString).orElse(null));
            server.certificate()
                    .filter(due -> !FollowerPortalServer.chain(due)
                            .equals(held.head(JsonNode.class).get("chain").asText()))
                    .ifPresent(due -> front.set("certificate", due.toStored()));
            return ClusterMessage.of(front);
        }));
    }

    @Override
    public void close() {
        running.close();
    }

    @RequiredArgsConstructor
    private static final class Relayed implements ApiCall {
        private final ClusterMessage letter;
        private final ObjectNode head = Json.object();
        private byte[] content;

        ClusterMessage answerBy(UserApi api) {
            try {
                api.answer(this, letter.head(JsonNode.class).get("post").asBoolean(), field("route"), field("url"));
            } catch (Problem e) {
                send(e.code(), "application/json", PortalExchange.error(e.code(), e.getMessage()));
            }
            return ClusterMessage.of(head, content);
        }

        @Override
        public IpAddress peer() {
            return IpAddress.valueOf(field("peer"));
        }

        @Override
        public Optional<String> header(String name) {
            return Optional.ofNullable(
                    letter.head(JsonNode.class).get("headers").path(name).textValue());
        }

        @Override
        public String cookie() {
            return field("cookie");
        }

        @Override
        public void setCookie(String value) {
            head.put("cookie", value);
        }

        @Override
        public void withBytes(Consumer<byte[]> then) {
            then.accept(letter.body);
        }

        @Override
        public void send(int status, String type, byte[] body) {
            head.put("status", status).put("type", type);
            content = body;
        }

        private String field(String name) {
            return letter.head(JsonNode.class).get(name).asText();
        }
    }
}
