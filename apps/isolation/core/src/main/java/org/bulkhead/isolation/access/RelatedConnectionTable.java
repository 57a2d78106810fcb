package org.bulkhead.isolation.access;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import lombok.AllArgsConstructor;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.net.api.FiveTuple;

/** Why each related connection was let begin, so that it can outlast that reason's lifetime, and a restart. */
public final class RelatedConnectionTable {
    /** How long one is kept without its connection, which may be waiting for its server or for recovery. */
    private static final long GRACE_MILLIS = 60_000;

    private final Repository<RelatedConnection> records;
    private final Map<FiveTuple, Related> byConnection = new HashMap<>();
    /** Most connections to a host name are over in seconds, and a write for each would swamp the storage. */
    private final Set<FiveTuple> unsaved = new HashSet<>();

    public RelatedConnectionTable(Repository<RelatedConnection> records, long now) {
        this.records = records;
        records.load().forEach(stored -> byConnection.put(stored.connection, new Related(stored, now, true)));
    }

    public Optional<RelatedConnection> find(FiveTuple connection) {
        return byConnection.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(byConnection.get(connection)).map(each -> each.record);
    }

    public void add(RelatedConnection related, long now) {
        remove(related.connection);
        byConnection.put(related.connection, new Related(related, now, false));
        unsaved.add(related.connection);
    }

    public void remove(FiveTuple connection) {
        Related removed = byConnection.remove(connection);
        unsaved.remove(connection);
        if (removed != null && removed.saved) {
            records.delete(removed.record);
        }
    }

    /** Stores those that are worth it, and stops asking about those that have no flows. */
    public void save(Predicate<RelatedConnection> isLasting, Predicate<FiveTuple> hasFlows) {
        unsaved.removeIf(connection -> {
            Related related = byConnection.get(connection);
            related.saved = isLasting.test(related.record);
            if (related.saved) {
                records.save(related.record);
            }
            return related.saved || !hasFlows.test(connection);
        });
    }

    public void retain(Predicate<FiveTuple> isKnown, long now) {
        List.copyOf(byConnection.values()).stream()
                .filter(related -> now - related.since > GRACE_MILLIS && !isKnown.test(related.record.connection))
                .forEach(related -> remove(related.record.connection));
    }

    @AllArgsConstructor
    private static final class Related {
        final RelatedConnection record;
        final long since;
        boolean saved;
    }
}
