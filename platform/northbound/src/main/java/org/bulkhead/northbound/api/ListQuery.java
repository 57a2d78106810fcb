package org.bulkhead.northbound.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;

/** Filters and pages a list in the same way for every route and command. */
public final class ListQuery {
    public static final int DEFAULT_LIMIT = 1_000;
    public static final int MAX_LIMIT = 10_000;

    private static final Pattern TERM = Pattern.compile("\"([^\"]+)\"|\\S+");

    private int offset;
    private int limit = DEFAULT_LIMIT;
    private Predicate<JsonNode> filter = row -> true;

    /**
     * Reads a query: {@code offset}, {@code limit}, {@code q} for words or "phrases" that must all be somewhere in a row, and any of {@code fields}
     * for a value that the field must have or contain. Case does not matter.
     */
    public ListQuery(Map<String, String> query, List<String> fields) {
        query.forEach((name, value) -> {
            UserInput input = UserInput.named(name, value);
            if (name.equals("offset")) {
                offset = input.integer(0, Integer.MAX_VALUE);
            } else if (name.equals("limit")) {
                limit = input.integer(1, MAX_LIMIT);
            } else if (name.equals("q")) {
                TERM.matcher(input.text().toLowerCase(Locale.ROOT))
                        .results()
                        .map(term -> Objects.requireNonNullElse(term.group(1), term.group()))
                        .forEach(part -> filter = filter.and(row ->
                                any(row, text -> text.toLowerCase(Locale.ROOT).contains(part))));
            } else if (fields.contains(name)) {
                String expected = input.text();
                filter = filter.and(row -> any(row.path(name), expected::equalsIgnoreCase));
            } else {
                throw ApiException.invalid(
                        SafeText.printable(name),
                        "unknown parameter; use offset, limit, q, " + String.join(", ", fields));
            }
        });
    }

    /** One page as {@code {"<name>": [...], "more": false}}. Reads no further into the rows than it must. */
    public ObjectNode page(String name, Stream<?> rows) {
        ObjectNode page = Json.object();
        ArrayNode items = page.putArray(name);
        rows.map(Json::tree).filter(filter).skip(offset).limit(limit + 1L).forEachOrdered(items::add);
        return page.put("more", items.remove(limit) != null);
    }

    private static boolean any(JsonNode node, Predicate<String> test) {
        if (node.isContainerNode()) {
            return Streams.stream(node).anyMatch(child -> any(child, test));
        }
        return node.isValueNode() && !node.isNull() && test.test(node.asText());
    }
}
