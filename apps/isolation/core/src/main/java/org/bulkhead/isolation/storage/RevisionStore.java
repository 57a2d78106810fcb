package org.bulkhead.isolation.storage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.PolicyHistory;
import org.bulkhead.isolation.api.PolicyRevision;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.RecordStore;

/** The policy's revisions, compressed and in parts. The oldest go when there are too many. */
public final class RevisionStore implements PolicyHistory {
    private static final int MAX_REVISIONS = 200;
    private static final int MAX_CHARACTERS = 16 << 20;
    private static final int PART_LENGTH = 64 * 1024;

    private final RecordStore store;
    private final NavigableMap<Integer, Kept> kept = new TreeMap<>();

    RevisionStore(RecordStore store) {
        this.store = store;
        Map<String, JsonNode> entries = store.load(JsonNode.class);
        Set<String> unused = new HashSet<>(entries.keySet());
        entries.forEach((key, entry) -> {
            Head head = entry.isObject() ? Json.decode(entry, Head.class) : null;
            // A crash can fall between the writes of one revision.
            if (head != null && entries.keySet().containsAll(head.parts())) {
                kept.put(
                        head.revision.number,
                        new Kept(
                                head,
                                head.parts().stream()
                                        .map(part -> entries.get(part).asText())
                                        .collect(Collectors.joining())));
                unused.remove(key);
                head.parts().forEach(unused::remove);
            }
        });
        unused.forEach(store::remove);
    }

    /** Does nothing if that policy is the latest already. */
    public synchronized void record(Policy policy, Actor author, String summary, long now) {
        String latest = kept.isEmpty() ? Policy.EMPTY.etag : kept.lastEntry().getValue().head.revision.etag;
        if (policy.etag.equals(latest)) {
            return;
        }
        int number = kept.isEmpty() ? 1 : kept.lastKey() + 1;
        String text = compress(policy.toJson().toString());
        List<String> parts = Splitter.fixedLength(PART_LENGTH).splitToList(text);
        Head head =
                new Head(new PolicyRevision(number, now, author.name, author.from, policy.etag, summary), parts.size());
        Streams.forEachPair(
                head.parts().stream(), parts.stream(), (key, part) -> store.put(key, TextNode.valueOf(part)));
        store.put(Integer.toString(number), head);
        kept.put(number, new Kept(head, text));
        while (kept.size() > MAX_REVISIONS
                || kept.size() > 2
                        && kept.values().stream()
                                        .mapToLong(each -> each.text.length())
                                        .sum()
                                > MAX_CHARACTERS) {
            Head oldest = kept.pollFirstEntry().getValue().head;
            store.remove(Integer.toString(oldest.revision.number));
            oldest.parts().forEach(store::remove);
        }
    }

    @Override
    public synchronized List<PolicyRevision> revisions() {
        return kept.descendingMap().values().stream()
                .map(each -> each.head.revision)
                .collect(Collectors.toList());
    }

    @Override
    public Policy policyAt(int number) {
        if (number == 0) {
            return Policy.EMPTY;
        }
        try (InputStream json =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(textOf(number))))) {
            return Policy.read(Json.parse(new String(json.readAllBytes(), StandardCharsets.UTF_8)));
        } catch (IOException e) {
            throw new IllegalStateException("the stored revision " + number + " is damaged", e);
        }
    }

    private synchronized String textOf(int number) {
        if (!kept.containsKey(number)) {
            throw ApiException.notFound("number: no revision is " + number
                    + (kept.isEmpty()
                            ? ""
                            : "; those from " + kept.firstKey() + " to " + kept.lastKey() + " are kept"));
        }
        return kept.get(number).text;
    }

    private static String compress(String json) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(json.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    @RequiredArgsConstructor
    static final class Head {
        final PolicyRevision revision;
        final int partCount;

        List<String> parts() {
            return IntStream.range(0, partCount)
                    .mapToObj(part -> revision.number + "/" + part)
                    .collect(Collectors.toList());
        }
    }

    @RequiredArgsConstructor
    private static final class Kept {
        final Head head;
        final String text;
    }
}
