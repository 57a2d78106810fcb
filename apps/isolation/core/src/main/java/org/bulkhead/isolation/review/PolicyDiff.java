package org.bulkhead.isolation.review;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Sets;
import io.swagger.annotations.ApiModelProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.policy.Policy;

/** What differs between two policies, entry by entry. */
public final class PolicyDiff {
    private static final int NAMES_SHOWN = 10;
    private static final int VALUE_SHOWN = 200;

    /** An entry of a list, or a field of the document. Its values are JSON. */
    @RequiredArgsConstructor
    public static final class Difference {
        public final String section;
        public final Optional<String> name;

        @ApiModelProperty(allowableValues = "added,edited,removed")
        public final String change;

        public final Optional<JsonNode> before;
        public final Optional<JsonNode> after;
    }

    private PolicyDiff() {}

    public static List<Difference> list(Policy before, Policy after) {
        JsonNode old = before.toJson();
        JsonNode now = after.toJson();
        List<Difference> found = new ArrayList<>();
        for (String field : Sets.union(fields(old), fields(now))) {
            int earlier = found.size();
            if (before.document.namedLists().containsKey(field)) {
                Map<String, JsonNode> was = byName(old.path(field));
                Map<String, JsonNode> is = byName(now.path(field));
                Sets.union(is.keySet(), was.keySet())
                        .forEach(name -> compare(found, field, name, was.get(name), is.get(name)));
            }
            // Also a list whose entries have only changed places, since their order can decide a QoS class.
            if (found.size() == earlier) {
                compare(found, field, null, old.get(field), now.get(field));
            }
        }
        return found;
    }

    /** In one line, for the audit log and the list of revisions. */
    public static String between(Policy before, Policy after) {
        ListMultimap<String, String> changes =
                MultimapBuilder.linkedHashKeys().arrayListValues().build();
        for (Difference difference : list(before, after)) {
            String value = difference.after.map(JsonNode::toString).orElse("unset");
            difference.name.ifPresentOrElse(
                    name -> changes.put(difference.section + " " + difference.change + ": ", name),
                    () -> changes.put(difference.section, value.length() > VALUE_SHOWN ? " edited" : " now " + value));
        }
        return changes.isEmpty()
                ? "nothing differs"
                : changes.keySet().stream()
                        .map(label -> label + shorten(changes.get(label)))
                        .collect(Collectors.joining("; "));
    }

    private static void compare(List<Difference> found, String section, String name, JsonNode was, JsonNode is) {
        if (!Objects.equals(was, is)) {
            String change = was == null ? "added" : is == null ? "removed" : "edited";
            found.add(new Difference(
                    section, Optional.ofNullable(name), change, Optional.ofNullable(was), Optional.ofNullable(is)));
        }
    }

    private static Set<String> fields(JsonNode document) {
        return Sets.newLinkedHashSet(document::fieldNames);
    }

    private static Map<String, JsonNode> byName(JsonNode entries) {
        return Maps.uniqueIndex(entries, entry -> entry.get("name").asText());
    }

    private static String shorten(List<String> names) {
        String rest = names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "";
        return String.join(", ", Iterables.limit(names, NAMES_SHOWN)) + rest;
    }
}
