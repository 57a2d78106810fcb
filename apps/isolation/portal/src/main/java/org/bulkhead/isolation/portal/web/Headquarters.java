package org.bulkhead.isolation.portal.web;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.bulkhead.common.Problem;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.cluster.Letter;
import org.bulkhead.common.cluster.Peers;
import org.bulkhead.common.json.Json;
import org.bulkhead.isolation.portal.admin.Portal;
import org.onlab.packet.IpAddress;

/** The leader's end of every {@link Outpost}, its own included. */
public final class Headquarters implements AutoCloseable {
    private final Teardown running = new Teardown();

    /** All nodes present the certificate that this node's server does. */
    public Headquarters(Peers peers, Portal portal, PortalServer server, LongSupplier clock) {
        UserApi api = new UserApi(portal, clock);
        running.own(peers.answer(Outpost.CALL, letter -> new Relayed(letter).answerBy(api)));
        running.own(peers.answer(Outpost.FRONT, held -> {
            ObjectNode front =
                    Json.object().put("url", portal.url().map(URI::toString).orElse(null));
            server.certificate()
                    .filter(due ->
                            !Outpost.chain(due).equals(held.head.get("chain").asText()))
                    .ifPresent(due -> front.set("certificate", due.toStored()));
            return new Letter(front);
        }));
    }

    @Override
    public void close() {
        running.close();
    }

    private static final class Relayed implements Call {
        private final Letter letter;
        private final ObjectNode head = Json.object();
        private byte[] content;

        Relayed(Letter letter) {
            this.letter = letter;
        }

        Letter answerBy(UserApi api) {
            try {
                api.answer(this, letter.head.get("post").asBoolean(), field("route"), field("url"));
            } catch (Problem e) {
                send(e.code(), "application/json", Exchange.error(e.code(), e.getMessage()));
            }
            return new Letter(head, content);
        }

        @Override
        public IpAddress peer() {
            return IpAddress.valueOf(field("peer"));
        }

        @Override
        public Optional<String> header(String name) {
            return Optional.ofNullable(letter.head.get("headers").path(name).textValue());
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
            return letter.head.get(name).asText();
        }
    }
}
