package org.bulkhead.isolation.engine;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.context.Records;
import org.bulkhead.isolation.model.Observation;
import org.onlab.packet.IpAddress;

/** What audit mode let through, by source and target. */
final class Observations {
    private static final int MAX = 50_000;
    /** So that one port scan cannot use up the record. */
    private static final int PER_SOURCE = 2_000;

    private final Records<Observation> records;
    private final Map<Connection, Observation> observed = new LinkedHashMap<>();
    private final Multiset<IpAddress> bySource = HashMultiset.create();
    private final Set<Connection> unsaved = new HashSet<>();
    private long missed;

    Observations(Records<Observation> records) {
        this.records = records;
        records.load().stream()
                .sorted(Comparator.comparingLong(observation -> observation.first))
                .forEach(this::add);
    }

    List<Observation> all() {
        return List.copyOf(observed.values());
    }

    /** How many connections found the record full. */
    long missed() {
        return missed;
    }

    void note(Connection seen, long now) {
        Connection key = keyOf(seen);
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

    boolean awaitsAnswer(Connection connection) {
        Observation known = observed.isEmpty() ? null : observed.get(keyOf(connection));
        return known != null && !known.answered;
    }

    void noteAnswer(Connection connection) {
        if (awaitsAnswer(connection)) {
            records.save(observed.compute(
                    keyOf(connection),
                    (key, known) -> new Observation(key, known.count, known.first, known.last, true)));
        }
    }

    /** Counts are saved now and then, since a write for each connection would swamp the storage. */
    void saveCounts() {
        unsaved.forEach(key -> records.save(observed.get(key)));
        unsaved.clear();
    }

    void clear() {
        observed.values().forEach(records::delete);
        observed.clear();
        bySource.clear();
        unsaved.clear();
        missed = 0;
    }

    private static Connection keyOf(Connection seen) {
        return new Connection(seen.protocol, seen.source, 0, seen.destination, seen.destinationPort);
    }

    private void add(Observation observation) {
        observed.put(observation.connection, observation);
        bySource.add(observation.connection.source);
    }
}
