package org.bulkhead.isolation.portal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.function.Consumer;
import org.onlab.packet.IpAddress;

/** A request to the API and its answer, whether it came to this node's server or to another's. */
interface ApiCall {
    /** The device's address. */
    IpAddress peer();

    Optional<String> header(String name);

    String cookie();

    /** An empty value removes it. */
    void setCookie(String value);

    /** Goes on, perhaps on another thread, once the body has arrived. */
    void withBytes(Consumer<byte[]> then);

    default void withBody(Consumer<JsonNode> then) {
        withBytes(body -> then.accept(AsyncBodyReader.parse(body)));
    }

    void send(int status, String type, byte[] body);

    default void send(JsonNode body) {
        send(200, "application/json", body.toString().getBytes(UTF_8));
    }
}
