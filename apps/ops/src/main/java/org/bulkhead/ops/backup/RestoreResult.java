package org.bulkhead.ops.backup;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import lombok.RequiredArgsConstructor;

/** What a backup holds, and what restoring it does. */
public final class RestoreResult {
    /** A change since the backup that a restore keeps unless it is asked to undo it. */
    @RequiredArgsConstructor
    public static final class LaterChange {
        public final ProtectedChange kind;

        @JsonProperty("shelf")
        public final String store;

        public final String id;
        public final String change;
        public final boolean undone;
    }

    public String created;
    public String release;

    @JsonProperty("shelves")
    @JsonPropertyDescription("The number of entries in each store")
    public Map<String, Integer> stores;

    public long auditEvents;
    public boolean applied;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public Long auditEventsAdded;

    public boolean sameInstallation;

    @JsonPropertyDescription("The stores that the backup lacks, and that stay as they are")
    public final Set<String> untouched = new TreeSet<>();

    public final List<String> unreadableSecrets = new ArrayList<>();
    public final Map<ProtectedChange, Integer> leftOut = new TreeMap<>();
    public final Map<ProtectedChange, Integer> broughtBack = new TreeMap<>();
    public final List<LaterChange> since = new ArrayList<>();
}
