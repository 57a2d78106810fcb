package org.bulkhead.isolation.access;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.net.api.FiveTuple;
import org.onlab.packet.IpAddress;

/** What audit mode let through, by source and target. */
public final class ObservationTable {
    private static final int MAX = 50_000;
    /** So that one port scan cannot use up the record. */
    private static final int PER_SOURCE = 2_000;

    private final Repository<Observation> records;
    private final Map<FiveTuple, Observation> observed = new LinkedHashMap<>();
    private final Multiset<IpAddress> bySource = HashMultiset.create();
    private final Set<FiveTuple> unsaved = new HashSet<>();
    private long missed;

    public ObservationTable(Repository<Observation> records) {
        this.records = records;
        records.load().stream()
                .sorted(Comparator.comparingLong(observation -> observation.first))
                .forEach(this::add);
    }

    public List<Observation> all() {
        return List.copyOf(observed.values());
    }

    /** How many connections found the record full. */
    public long missed() {
        return missed;
    }

    public void note(FiveTuple seen, long now) {
        FiveTuple key = keyOf(seen);
        Observation known = observed.get(key);
        if (known != null) {
            observed.put(key, new Observation(key, known.count + 1, known.first, now, known.answered));
            unsaved.add(key);
        } else if (observed.size() < MAX && bySource.count(key.source) < PER_SOURCE) {
            Observation first = new Observation(key, 1, now, now, false);
            add(first);
            records.save(first);
        } else {
            missed++;
        }
    }

    public boolean awaitsAnswer(FiveTuple connection) {
        Observation known = observed.isEmpty() ? null : observed.get(keyOf(connection));
        return known != null && !known.answered;
    }

    public void noteAnswer(FiveTuple connection) {
        if (awaitsAnswer(connection)) {
            records.save(observed.compute(
                    keyOf(connection),
                    (key, known) -> new Observation(key, known.count, known.first, known.last, true)));
        }
    }

    /** Counts are saved now and then, since a write for each connection would swamp the storage. */
    public void saveCounts() {
        unsaved.forEach(key -> records.save(observed.get(key)));
        unsaved.clear();
    }

    public void clear() {
        observed.values().forEach(records::delete);
        observed.clear();
        bySource.clear();
        unsaved.clear();
        missed = 0;
    }

    private static FiveTuple keyOf(FiveTuple seen) {
        return new FiveTuple(seen.protocol, seen.source, 0, seen.destination, seen.destinationPort);
    }

    private void add(Observation observation) {
        observed.put(observation.connection, observation);
        bySource.add(observation.connection.source);
    }
}
