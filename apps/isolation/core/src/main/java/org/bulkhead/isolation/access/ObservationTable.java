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

    public final FrameObservationTable frames;

    private final Repository<Observation> records;
    private final Map<List<Object>, Observation> observed = new LinkedHashMap<>();
    private final Multiset<IpAddress> bySource = HashMultiset.create();
    private final Set<List<Object>> unsaved = new HashSet<>();
    private long missed;

    public ObservationTable(Repository<Observation> records, FrameObservationTable frames) {
        this.frames = frames;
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
        return missed + frames.missed();
    }

    public void note(Observation.Kind kind, FiveTuple seen, long now) {
        List<Object> key = keyOf(kind, seen);
        Observation known = observed.get(key);
        if (known != null) {
            observed.put(
                    key, new Observation(kind, known.connection, known.count + 1, known.first, now, known.answered));
            unsaved.add(key);
        } else if (observed.size() < MAX && bySource.count(seen.source) < PER_SOURCE) {
            Observation first =
                    new Observation(kind, withoutSourcePort(seen), 1, now, now, kind != Observation.Kind.CONNECTION);
            add(first);
            records.save(first);
        } else {
            missed++;
        }
    }

    public boolean awaitsAnswer(FiveTuple connection) {
        Observation known = observed.isEmpty() ? null : observed.get(keyOf(Observation.Kind.CONNECTION, connection));
        return known != null && !known.answered;
    }

    public void noteAnswer(FiveTuple connection) {
        if (awaitsAnswer(connection)) {
            records.save(observed.compute(
                    keyOf(Observation.Kind.CONNECTION, connection),
                    (key, known) ->
                            new Observation(known.kind, known.connection, known.count, known.first, known.last, true)));
        }
    }

    /** Counts are saved now and then, since a write for each connection would swamp the storage. */
    public void saveCounts() {
        frames.saveCounts();
        unsaved.forEach(key -> records.save(observed.get(key)));
        unsaved.clear();
    }

    public void clear() {
        frames.clear();
        observed.values().forEach(records::delete);
        observed.clear();
        bySource.clear();
        unsaved.clear();
        missed = 0;
    }

    private static List<Object> keyOf(Observation.Kind kind, FiveTuple seen) {
        return List.of(kind, withoutSourcePort(seen));
    }

    private static FiveTuple withoutSourcePort(FiveTuple seen) {
        return new FiveTuple(seen.protocol, seen.source, 0, seen.destination, seen.destinationPort);
    }

    private void add(Observation observation) {
        observed.put(keyOf(observation.kind, observation.connection), observation);
        bySource.add(observation.connection.source);
    }
}
