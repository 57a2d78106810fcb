package org.bulkhead.isolation.access;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import lombok.Getter;
import org.bulkhead.isolation.api.FrameObservation;
import org.bulkhead.isolation.api.policy.FrameType;
import org.bulkhead.isolation.context.Repository;
import org.onlab.packet.MacAddress;

/** The frames without a connection that audit mode let through, by type, source and destination. */
public final class FrameObservationTable {
    private static final int MAX = 20_000;
    private static final int PER_SOURCE = 200;

    private final Repository<FrameObservation> records;
    private final Map<String, FrameObservation> observed = new TreeMap<>();
    private final Multiset<MacAddress> bySource = HashMultiset.create();
    private final Set<String> unsaved = new HashSet<>();

    @Getter
    private long missed;

    public FrameObservationTable(Repository<FrameObservation> records) {
        this.records = records;
        records.load().forEach(this::add);
    }

    public List<FrameObservation> all() {
        return List.copyOf(observed.values());
    }

    public void note(FrameType type, MacAddress source, MacAddress destination, long now) {
        FrameObservation first = new FrameObservation(type, source, destination, 1, now, now);
        FrameObservation known = observed.get(first.key());
        if (known != null) {
            observed.put(
                    first.key(), new FrameObservation(type, source, destination, known.count + 1, known.first, now));
            unsaved.add(first.key());
        } else if (observed.size() < MAX && bySource.count(source) < PER_SOURCE) {
            add(first);
            records.save(first);
        } else {
            missed++;
        }
    }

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

    private void add(FrameObservation observation) {
        observed.put(observation.key(), observation);
        bySource.add(observation.source);
    }
}
