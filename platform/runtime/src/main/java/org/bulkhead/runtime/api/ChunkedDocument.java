package org.bulkhead.runtime.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import lombok.RequiredArgsConstructor;

/**
 * One document that may exceed the megabyte of a Raft log entry. Its parts are written first and then the head that
 * lists them, so a crash leaves the old document or the new one.
 */
@RequiredArgsConstructor
public final class ChunkedDocument {
    private static final String HEAD = "head";
    private static final int PART_LENGTH = 64 * 1024;

    private final RecordStore store;
    private final Set<String> storedParts = new HashSet<>();
    private JsonNode head = Json.encode(List.of());

    public synchronized Optional<JsonNode> load() {
        Map<String, JsonNode> entries = store.load(JsonNode.class);
        head = entries.getOrDefault(HEAD, head);
        storedParts.addAll(entries.keySet());
        storedParts.remove(HEAD);
        StringBuilder text = new StringBuilder();
        for (JsonNode key : head) {
            if (!entries.containsKey(key.asText())) {
                throw new IllegalStateException("the stored document lacks its part " + key);
            }
            text.append(entries.get(key.asText()).asText());
        }
        try {
            return head.size() == 0 ? Optional.empty() : Optional.of(Json.parse(text.toString()));
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("the stored document is damaged", e);
        }
    }

    /** Returns when the document is durable. If it throws, the old document stays. */
    public synchronized void save(JsonNode document) {
        String text = document.toString();
        String generation = UUID.randomUUID().toString();
        List<String> keys = new ArrayList<>();
        for (int at = 0; at < text.length(); at += PART_LENGTH) {
            String key = generation + "/" + keys.size();
            keys.add(key);
            store.put(key, TextNode.valueOf(text.substring(at, Math.min(text.length(), at + PART_LENGTH))));
        }
        storedParts.addAll(keys);
        store.flush();
        try {
            store.put(HEAD, Json.encode(keys));
            store.flush();
        } catch (ApiException e) {
            store.put(HEAD, head); // The store keeps trying, and must not succeed with a change reported as failed.
            throw e;
        }
        head = Json.encode(keys);
        keys.forEach(storedParts::remove);
        storedParts.forEach(store::remove);
        storedParts.clear();
        storedParts.addAll(keys);
    }
}
