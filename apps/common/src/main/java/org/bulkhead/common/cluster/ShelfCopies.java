package org.bulkhead.common.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.bulkhead.common.Problem;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.store.Catalog;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The copies of the leader's shelves on the disks of all nodes. */
final class ShelfCopies {
    static final String SUBJECT = "shelf-copies";

    /** The way to the other nodes. */
    interface Others {
        /** Without those that ONOS knows to be down, for which nobody should wait. */
        Set<String> running();

        CompletableFuture<Letter> ask(String node, Letter question, Duration patience);
    }

    private static final String SUFFIX = ".jsonl";
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final Duration WHOLE_PATIENCE = Duration.ofSeconds(20);
    private static final Logger log = LoggerFactory.getLogger(ShelfCopies.class);

    private final Path folder;
    private final Others others;
    private final Map<String, ShelfCopy> copies = new ConcurrentHashMap<>();

    ShelfCopies(Path folder, Others others) {
        this.folder = folder;
        this.others = others;
    }

    Stream<String> names() {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .filter(file -> file.endsWith(SUFFIX))
                .map(file -> file.replace(SUFFIX, ""));
    }

    ShelfCopy own(String shelf) {
        if (!shelf.matches("[a-z0-9.-]{1,120}")) {
            throw Problem.invalid("shelf", "no shelf can have this name");
        }
        return copies.computeIfAbsent(shelf, any -> new ShelfCopy(folder.resolve(shelf + SUFFIX)));
    }

    /** Does what the leader asks, and tells the stamp that the copy then has. */
    Letter answer(Letter question) {
        JsonNode asked = question.head;
        String shelf = asked.get("shelf").asText();
        ShelfCopy copy = own(shelf);
        if (asked.has("read")) {
            return new Letter(copy.read());
        }
        if (Catalog.hasSecrets(shelf)) {
            copy.compactSoon(); // An earlier release stored them in the clear.
        }
        if (asked.has("follows")) {
            copy.append(asked.get("follows").asText(), asked.get("batch"));
        } else if (asked.has("content")) {
            copy.replace(asked.get("content"));
        }
        return new Letter(Json.object().put("stamp", copy.stamp()));
    }

    /** Makes this node's copy the newest that any running node has. */
    void fetch(String shelf) {
        stamps(others.running(), about(shelf), PATIENCE).forEach((node, stamp) -> {
            if (stamp.compareTo(own(shelf).stamp()) > 0) {
                Letter read = new Letter(about(shelf).put("read", true));
                own(shelf).replace(others.ask(node, read, WHOLE_PATIENCE).join().head);
            }
        });
    }

    /** Returns when the batch is on this node's disk, and on those of the others as far as they answer. */
    void append(String shelf, String follows, JsonNode batch) {
        ObjectNode question = about(shelf).put("follows", follows).set("batch", batch);
        String stamp = answer(new Letter(question)).head.get("stamp").asText();
        if (!stamp.equals(batch.get("stamp").asText())) {
            throw new IllegalStateException("this node's copy of " + shelf + " is not the one that it was writing");
        }
        replaceOlder(shelf, stamps(others.running(), question, PATIENCE));
    }

    /** Gives this node's copy to those whose own is older. */
    void spread(String shelf) {
        replaceOlder(shelf, stamps(others.running(), about(shelf), PATIENCE));
    }

    private void replaceOlder(String shelf, Map<String, String> stamps) {
        String newest = own(shelf).stamp();
        Set<String> behind =
                Maps.filterValues(stamps, stamp -> stamp.compareTo(newest) < 0).keySet();
        if (!behind.isEmpty()) {
            stamps(behind, about(shelf).set("content", own(shelf).read()), WHOLE_PATIENCE);
        }
    }

    private Map<String, String> stamps(Set<String> nodes, JsonNode question, Duration patience) {
        Map<String, String> stamps = new HashMap<>();
        Maps.toMap(nodes, node -> others.ask(node, new Letter(question), patience))
                .forEach((node, reply) -> {
                    try {
                        stamps.put(node, reply.join().head.get("stamp").asText());
                    } catch (CompletionException e) {
                        log.debug("{} gave no answer about {}: {}", node, question.get("shelf"), e.toString());
                    }
                });
        return stamps;
    }

    private static ObjectNode about(String shelf) {
        return Json.object().put("shelf", shelf);
    }
}
