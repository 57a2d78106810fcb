package org.bulkhead.isolation.access;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bulkhead.isolation.api.Quarantine;
import org.bulkhead.isolation.context.Repository;
import org.onlab.packet.MacAddress;

/** The devices in quarantine. */
public final class QuarantineTable {
    private final Repository<Quarantine> records;
    private final Map<MacAddress, Quarantine> byMac = new LinkedHashMap<>();

    public QuarantineTable(Repository<Quarantine> records) {
        this.records = records;
        records.load().forEach(quarantine -> byMac.put(quarantine.mac, quarantine));
    }

    public List<Quarantine> all() {
        return List.copyOf(byMac.values());
    }

    public boolean isEmpty() {
        return byMac.isEmpty();
    }

    public boolean holds(MacAddress mac) {
        return byMac.containsKey(mac);
    }

    public void put(Quarantine quarantine) {
        byMac.put(quarantine.mac, quarantine);
        records.save(quarantine);
    }

    public Optional<Quarantine> remove(MacAddress mac) {
        Optional<Quarantine> removed = Optional.ofNullable(byMac.remove(mac));
        removed.ifPresent(records::delete);
        return removed;
    }
}
