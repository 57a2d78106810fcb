package org.bulkhead.ops.backup;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SecretCipher;
import org.bulkhead.runtime.api.StoreCatalog;
import org.bulkhead.runtime.api.StoreRegistry;

/** What restoring a backup's stores comes to, given the present ones. A dry run and a real one both make this. */
final class RestorePlan {
    private static final int MAX_LISTED_OF_A_KIND = 1_000;

    /** The content that each of the backup's stores is to have. */
    final Map<String, Map<String, String>> stores = new TreeMap<>();

    final RestoreResult result = new RestoreResult();
    private final RestoreOptions options;
    private final Map<ProtectedChange, Integer> counts = new TreeMap<>();

    RestorePlan(
            Map<String, Map<String, String>> backup,
            Map<String, Map<String, String>> present,
            RestoreOptions options,
            SecretCipher secrets,
            long now) {
        this.options = options;
        Map<String, String> theirs = backup.getOrDefault(
                StoreRegistry.ORIGINS, Map.of(StoreRegistry.UNNAMED_ORIGIN, StoreRegistry.ORIGIN_ENTRY));
        Map<String, String> origins = new HashMap<>(present.getOrDefault(StoreRegistry.ORIGINS, Map.of()));
        result.sameInstallation = !Collections.disjoint(origins.keySet(), theirs.keySet());
        origins.putAll(theirs);
        new TreeMap<>(backup).forEach((name, entries) -> {
            Map<String, String> before = present.getOrDefault(name, Map.of());
            Map<String, String> after = secrets.encrypt(name, entries);
            new TreeMap<>(entries).forEach((key, value) -> {
                if (whyUnreadable(secrets, name, key, value)
                        .filter(result.unreadableSecrets::add)
                        .isPresent()) {
                    // The present one stays, unless it is just as useless and would keep its app from starting.
                    String kept = before.get(key);
                    boolean usable = kept != null
                            && whyUnreadable(secrets, name, key, kept).isEmpty();
                    after.compute(key, (same, old) -> usable ? kept : null);
                }
            });
            ProtectedChange.on(name).ifPresent(kind -> keepDecisions(kind, name, before, after, now));
            stores.put(name, after);
        });
        stores.put(StoreRegistry.ORIGINS, origins);
        StoreCatalog.toEmptyOnRestore(backup.keySet()).forEach(name -> stores.put(name, Map.of()));

        if (result.sameInstallation) {
            stores.keySet().removeIf(StoreCatalog::isNeverRolledBack);
        }
        result.untouched.addAll(Sets.difference(present.keySet(), stores.keySet()));
        counts.forEach(
                (kind, n) -> (options.bringBack.contains(kind) ? result.broughtBack : result.leftOut).put(kind, n));
    }

    /** Throws unless all secrets can be read, or the operator does without them. */
    void requireKeys() {
        if (!result.unreadableSecrets.isEmpty() && !options.withoutSecrets) {
            throw ApiException.conflict(
                    "backup: " + result.unreadableSecrets.get(0) + ", or restore without secrets and set them anew");
        }
    }

    /** For the audit log, to follow a sentence. */
    String summary() {
        StringBuilder text = new StringBuilder();
        counts.forEach((kind, n) -> text.append(options.bringBack.contains(kind) ? "; undid " : "; kept ")
                .append(n)
                .append(" later change(s) to ")
                .append(kind));
        return result.unreadableSecrets.isEmpty()
                ? text.toString()
                : text + "; left out " + result.unreadableSecrets.size() + " secret(s)";
    }

    private void keepDecisions(
            ProtectedChange kind, String store, Map<String, String> before, Map<String, String> after, long now) {
        boolean undone = options.bringBack.contains(kind);
        for (String key : new TreeSet<>(Sets.union(before.keySet(), after.keySet()))) {
            // What another installation's backup has, this one never had, and so has not taken away.
            boolean foreign = !result.sameInstallation && (after.containsKey(key) || kind == ProtectedChange.BINDINGS);
            String change = foreign || Objects.equals(before.get(key), after.get(key))
                    ? null
                    : kind.of(key, document(after.get(key)), document(before.get(key)), now);
            if (change == null) {
                continue;
            }
            if (counts.merge(kind, 1, Integer::sum) <= MAX_LISTED_OF_A_KIND) {
                result.since.add(new RestoreResult.LaterChange(
                        kind, store, kind == ProtectedChange.SESSIONS ? null : key, change, undone));
            }
            if (!undone) {
                after.compute(key, (same, old) -> before.get(key));
            }
        }
    }

    private static Optional<String> whyUnreadable(SecretCipher secrets, String store, String key, String stored) {
        try {
            secrets.decrypt(store, key, stored);
            return Optional.empty();
        } catch (ApiException e) {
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
