package org.bulkhead.ops.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.UserInput;

/** The kinds of decision made since a backup that a restore does not undo unless it is asked to. */
@RequiredArgsConstructor
public enum ProtectedChange {
    GRANTS("bulkhead-isolation-grants") {
        @Override
        String of(String key, JsonNode then, JsonNode now, long time) {
            long end = then.path("expires").asLong();
            String grant = "the grant of " + then.path("service").asText() + " to "
                    + then.path("address").asText();
            if (end <= Math.max(time, now.path("expires").asLong())) {
                return null;
            }
            return grant + (now.isMissingNode() ? " was revoked" : " was shortened");
        }
    },
    BINDINGS("bulkhead-isolation-bindings") {
        @Override
        String of(String key, JsonNode then, JsonNode now, long time) {
            JsonNode either = now.isMissingNode() ? then : now;
            String fate = now.isMissingNode() ? "was unbound" : then.isMissingNode() ? "was bound" : "has changed";
            return either.path("mac").asText() + " at " + either.path("port").asText() + " " + fate;
        }
    },
    QUARANTINES("bulkhead-isolation-quarantines") {
        @Override
        String of(String key, JsonNode then, JsonNode now, long time) {
            if (now.isMissingNode()) {
                return then.path("address").asText() + " was released from quarantine";
            }
            return then.isMissingNode() ? now.path("address").asText() + " was quarantined" : null;
        }
    },
    ACCOUNTS("bulkhead-portal-accounts") {
        @Override
        String of(String key, JsonNode then, JsonNode now, long time) {
            String account = "the account " + key;
            if (now.isMissingNode()) {
                return account + " was removed";
            }
            // Also a new one, which may be keeping out a user of the directory with the same name.
            if (now.path("disabled").asBoolean() && !then.path("disabled").asBoolean()) {
                return account + " was disabled";
            }
            if (then.isMissingNode()) {
                return null;
            }
            if (!Sets.newHashSet(now.path("groups")).containsAll(Sets.newHashSet(then.path("groups")))) {
                return account + " was taken out of a group";
            }
            return then.path("hash").equals(now.path("hash")) ? null : account + " got a new password";
        }
    },
    SESSIONS("bulkhead-portal-sessions") {
        @Override
        String of(String key, JsonNode then, JsonNode now, long time) {
            return now.isMissingNode() ? "a session of " + then.path("user").asText() + " has ended" : null;
        }
    },
    REQUESTS("bulkhead-portal-requests") {
        @Override
        String of(String key, JsonNode then, JsonNode now, long time) {
            boolean closed = then.path("state").asText().equals("pending")
                    && !now.path("state").asText().equals("pending");
            return closed
                    ? then.path("user").asText() + "'s request for "
                            + then.path("service").asText() + " was closed"
                    : null;
        }
    },
    AGENTS("bulkhead-[a-z]+-agents") {
        @Override
        String of(String key, JsonNode then, JsonNode now, long time) {
            if (then.isMissingNode()) {
                return null;
            }
            return "the agent " + key + (now.isMissingNode() ? " was removed" : " got a new token");
        }
    },
    TOKENS("bulkhead-common-tokens") {
        @Override
        String of(String key, JsonNode then, JsonNode now, long time) {
            return then.isMissingNode() ? null : "the API token " + key + " was revoked";
        }
    },
    VETOES("bulkhead-fwoffload-vetoes") {
        @Override
        String of(String key, JsonNode then, JsonNode now, long time) {
            return then.isMissingNode() ? "a bypass for " + key + " was vetoed" : null;
        }
    };

    private final String stores;

    static Optional<ProtectedChange> on(String store) {
        return Stream.of(values()).filter(kind -> store.matches(kind.stores)).findAny();
    }

    /** Reads `all`, or kinds with commas between them. */
    static Set<ProtectedChange> read(UserInput list) {
        if (list.text().equals("all")) {
            return EnumSet.allOf(ProtectedChange.class);
        }
        Set<ProtectedChange> kinds = EnumSet.noneOf(ProtectedChange.class);
        for (String word : list.text().split(",", -1)) {
            kinds.add(Stream.of(values())
                    .filter(kind -> kind.toString().equals(word.strip()))
                    .findAny()
                    .orElseThrow(() -> list.isNot("all, or some of " + Arrays.toString(values()))));
        }
        if (kinds.contains(GRANTS)) {
            kinds.add(BINDINGS); // A grant ends without its binding.
        }
        return kinds;
    }

    /**
     * What has happened to an entry that differs from the backup's, or null if the backup's may simply replace it. An
     * entry that one side lacks is a missing node there.
     */
    abstract String of(String key, JsonNode then, JsonNode now, long time);

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
