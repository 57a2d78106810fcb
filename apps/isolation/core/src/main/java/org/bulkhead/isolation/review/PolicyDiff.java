package org.bulkhead.isolation.review;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.policy.Policy;

/** Says in a line what differs between two policies, for the audit log. */
public final class PolicyDiff {
    private static final Set<String> NAMED_LISTS = Set.of("services", "rules", "routers", "qosClasses");
    private static final int NAMES_SHOWN = 10;
    private static final int VALUE_SHOWN = 200;

    private PolicyDiff() {}

    public static String between(Policy before, Policy after) {
        JsonNode old = before.toJson();
        JsonNode now = after.toJson();
        List<String> changes = new ArrayList<>();
        for (String field : Sets.union(fields(old), fields(now))) {
            if (NAMED_LISTS.contains(field)) {
                MapDifference<String, JsonNode> entries =
                        Maps.difference(byName(old.path(field)), byName(now.path(field)));
                list(changes, field + " added: ", entries.entriesOnlyOnRight().keySet());
                list(changes, field + " edited: ", entries.entriesDiffering().keySet());
                list(changes, field + " removed: ", entries.entriesOnlyOnLeft().keySet());
            } else if (!old.path(field).equals(now.path(field))) {
                String value = now.has(field) ? now.get(field).toString() : "unset";
                changes.add(field + (value.length() > VALUE_SHOWN ? " edited" : " now " + value));
            }
        }
        return changes.isEmpty() ? "nothing differs" : String.join("; ", changes);
    }

    private static Set<String> fields(JsonNode document) {
        return Sets.newLinkedHashSet(document::fieldNames);
    }

    private static Map<String, JsonNode> byName(JsonNode entries) {
        return Maps.uniqueIndex(entries, entry -> entry.get("name").asText());
    }

    private static void list(List<String> changes, String label, Set<String> names) {
        if (!names.isEmpty()) {
            String rest = names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "";
            changes.add(label + names.stream().limit(NAMES_SHOWN).collect(Collectors.joining(", ")) + rest);
        }
    }
}
