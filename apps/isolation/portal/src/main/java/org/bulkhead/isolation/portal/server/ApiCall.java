package org.bulkhead.isolation.portal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.util.Optional;
import java.util.function.Consumer;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;

/** A request to the API and its answer, whether it came to this node's server or to another's. */
public interface ApiCall {
    /** The device's address. */
    IpAddress peer();

    Optional<String> header(String name);

    String cookie();

    /** An empty value removes it. */
    void setCookie(String value);

    /** Continues, perhaps on another thread, once the body has arrived. */
    void withBytes(Consumer<byte[]> then);

    default void withBody(Consumer<UserInput> then) {
        withBytes(body ->
                then.accept(UserInput.of(Json.read(new ByteArrayInputStream(body), AsyncBodyReader.MAX_BYTES))));
    }

    void send(int status, String type, byte[] body);

    default void send(Object body) {
        send(200, "application/json", Json.tree(body).toString().getBytes(UTF_8));
    }
}
