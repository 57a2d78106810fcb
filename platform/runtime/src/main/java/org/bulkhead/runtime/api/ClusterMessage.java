package org.bulkhead.runtime.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;

/** A request or a reply between nodes: a typed head, and bytes that it describes. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class ClusterMessage {
    public static final ClusterMessage EMPTY = of(Map.of());

    private final JsonNode head;
    public final byte[] body;

    public static ClusterMessage of(Object head) {
        return of(head, new byte[0]);
    }

    public static ClusterMessage of(Object head, byte[] body) {
        return new ClusterMessage(Json.encode(head), body);
    }

    public <T> T head(Class<T> type) {
        return Json.decode(head, type);
    }
}
