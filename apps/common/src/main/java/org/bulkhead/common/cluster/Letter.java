package org.bulkhead.common.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import org.bulkhead.common.json.Json;

/** A question or an answer between nodes: a JSON head, and bytes that it describes. */
public final class Letter {
    public static final Letter EMPTY = new Letter(Json.object());

    public final JsonNode head;
    public final byte[] body;

    public Letter(JsonNode head) {
        this(head, new byte[0]);
    }

    public Letter(JsonNode head, byte[] body) {
        this.head = head;
        this.body = body;
    }

    byte[] encode() {
        byte[] text = Json.ascii(head).getBytes(UTF_8);
        return ByteBuffer.allocate(Integer.BYTES + text.length + body.length)
                .putInt(text.length)
                .put(text)
                .put(body)
                .array();
    }

    static Letter decode(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        int length = buffer.getInt();
        byte[] body = new byte[buffer.position(Integer.BYTES + length).remaining()];
        buffer.get(body);
        try {
            return new Letter(Json.parse(new String(bytes, Integer.BYTES, length, UTF_8)), body);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("another node sent a damaged message", e);
        }
    }
}
