package org.bulkhead.common.ops.backup;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.bulkhead.common.Problem;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.store.Shelves;
import org.bulkhead.common.store.StoredSecrets;

/** What restoring a backup's shelves comes to, given the present ones. A dry run and a real one both make this. */
final class RestorePlan {
    private static final int MAX_LISTED_OF_A_KIND = 1_000;
    private static final String IDEMPOTENCY_KEYS = "bulkhead-isolation-idempotency-keys";

    /** The content that each of the backup's shelves is to have. */
    final Map<String, Map<String, String>> shelves = new TreeMap<>();

    private final RestoreOptions options;
    private final boolean sameInstallation;
    private final Set<String> untouched;
    private final Map<Reversal, Integer> counts = new TreeMap<>();
    private final List<JsonNode> since = new ArrayList<>();
    private final List<String> unreadable = new ArrayList<>();

    RestorePlan(
            Map<String, Map<String, String>> backup,
            Map<String, Map<String, String>> present,
            RestoreOptions options,
            StoredSecrets secrets,
            long now) {
        this.options = options;
        Map<String, String> theirs =
                backup.getOrDefault(Shelves.ORIGINS, Map.of(Shelves.UNNAMED_ORIGIN, Shelves.ORIGIN_ENTRY));
        Map<String, String> origins = new HashMap<>(present.getOrDefault(Shelves.ORIGINS, Map.of()));
        sameInstallation = !Collections.disjoint(origins.keySet(), theirs.keySet());
        origins.putAll(theirs);
        new TreeMap<>(backup).forEach((name, entries) -> {
            Map<String, String> before = present.getOrDefault(name, Map.of());
            Map<String, String> after = secrets.encrypt(name, entries);
            new TreeMap<>(entries).forEach((key, value) -> {
                if (whyUnreadable(secrets, name, key, value)
                        .filter(unreadable::add)
                        .isPresent()) {
                    // The present one stays, unless it is just as useless and would keep its app from starting.
                    String kept = before.get(key);
                    boolean usable = kept != null
                            && whyUnreadable(secrets, name, key, kept).isEmpty();
                    after.compute(key, (same, old) -> usable ? kept : null);
                }
            });
            Reversal.on(name).ifPresent(kind -> keepDecisions(kind, name, before, after, now));
            shelves.put(name, after);
        });
        shelves.put(Shelves.ORIGINS, origins);
        if (sameInstallation) {
            shelves.remove(IDEMPOTENCY_KEYS); // Or a late repeat of its request would make a revoked grant again.
        }
        untouched = new TreeSet<>(Sets.difference(present.keySet(), shelves.keySet()));
    }

    /** Throws unless all secrets can be read, or the operator does without them. */
    void requireKeys() {
        if (!unreadable.isEmpty() && !options.withoutSecrets) {
            throw Problem.conflict("backup: " + unreadable.get(0) + ", or restore without secrets and set them anew");
        }
    }

    ObjectNode describe() {
        ObjectNode json = Json.object().put("sameInstallation", sameInstallation);
        json.set("untouched", Json.strings(untouched));
        json.set("unreadableSecrets", Json.strings(unreadable));
        ObjectNode leftOut = json.putObject("leftOut");
        ObjectNode broughtBack = json.putObject("broughtBack");
        counts.forEach((kind, n) -> (options.bringBack.contains(kind) ? broughtBack : leftOut).put(kind.toString(), n));
        return json.set("since", Json.array(since, change -> change));
    }

    /** For the audit log, to follow a sentence. */
    String summary() {
        StringBuilder text = new StringBuilder();
        counts.forEach((kind, n) -> text.append(options.bringBack.contains(kind) ? "; undid " : "; kept ")
                .append(n)
                .append(" later change(s) to ")
                .append(kind));
        return unreadable.isEmpty() ? text.toString() : text + "; left out " + unreadable.size() + " secret(s)";
    }

    private void keepDecisions(
            Reversal kind, String shelf, Map<String, String> before, Map<String, String> after, long now) {
        boolean undone = options.bringBack.contains(kind);
        for (String key : new TreeSet<>(Sets.union(before.keySet(), after.keySet()))) {
            // What another installation's backup has, this one never had, and so has not taken away.
            boolean foreign = !sameInstallation && (after.containsKey(key) || kind == Reversal.BINDINGS);
            String change = foreign || Objects.equals(before.get(key), after.get(key))
                    ? null
                    : kind.of(key, document(after.get(key)), document(before.get(key)), now);
            if (change == null) {
                continue;
            }
            if (counts.merge(kind, 1, Integer::sum) <= MAX_LISTED_OF_A_KIND) {
                since.add(Json.object()
                        .put("kind", kind.toString())
                        .put("shelf", shelf)
                        .put("id", kind == Reversal.SESSIONS ? null : key)
                        .put("change", change)
                        .put("undone", undone));
            }
            if (!undone) {
                after.compute(key, (same, old) -> before.get(key));
            }
        }
    }

    private static Optional<String> whyUnreadable(StoredSecrets secrets, String shelf, String key, String stored) {
        try {
            secrets.decrypt(shelf, key, stored);
            return Optional.empty();
        } catch (Problem e) {
            return Optional.of(e.getMessage());
        }
    }

    /** A damaged entry is its app's to refuse. */
    private static JsonNode document(String stored) {
        try {
            return stored == null
                    ? MissingNode.getInstance()
                    : Json.parse(stored).path("value");
        } catch (JsonProcessingException e) {
            return Json.object();
        }
    }
}
