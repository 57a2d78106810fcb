package org.bulkhead.runtime.cluster;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.Json;

/** A {@link ClusterMessage} on the wire, with its subject. A reply has no subject, unless it is an {@link ApiException}. */
@RequiredArgsConstructor
final class Envelope {
    private static final String PROBLEM = "problem ";

    final String subject;
    final boolean forLeader;
    final ClusterMessage message;

    static Envelope of(ApiException problem) {
        return new Envelope(PROBLEM + problem.code(), false, ClusterMessage.of(problem.getMessage()));
    }

    static Envelope fromBytes(byte[] bytes) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            String subject = in.readUTF();
            boolean forLeader = in.readBoolean();
            JsonNode head = Json.parse(new String(in.readNBytes(in.readInt()), US_ASCII));
            return new Envelope(subject, forLeader, ClusterMessage.of(head, in.readAllBytes()));
        } catch (IOException e) {
            throw new IllegalArgumentException("another node sent a damaged message", e);
        }
    }

    byte[] toBytes() {
        byte[] head = Json.ascii(message.head(JsonNode.class)).getBytes(US_ASCII);
        ByteArrayDataOutput out = ByteStreams.newDataOutput(head.length + message.body.length + 64);
        out.writeUTF(subject);
        out.writeBoolean(forLeader);
        out.writeInt(head.length);
        out.write(head);
        out.write(message.body);
        return out.toByteArray();
    }

    /** The reply, or else throws its problem. */
    ClusterMessage open() {
        if (subject.startsWith(PROBLEM)) {
            throw ApiException.of(Integer.parseInt(subject.substring(PROBLEM.length())), message.head(String.class));
        }
        return message;
    }
}
