package org.bulkhead.dosguard.onos;

import com.google.common.collect.Sets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.dosguard.mitigation.SenderBaseline;
import org.bulkhead.runtime.api.RecordStore;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** Stores the senders' baselines, in one record for each switch, for a later run or the switch's next master. */
@RequiredArgsConstructor
public final class BaselineStore {
    @RequiredArgsConstructor
    @EqualsAndHashCode
    static final class StoredSwitch {
        final List<StoredSender> senders;
    }

    @RequiredArgsConstructor
    @EqualsAndHashCode
    static final class StoredSender {
        final long port;
        final long mac;
        final double usualRate;
        final boolean active;

        static StoredSender of(SenderBaseline baseline) {
            // Rounded, so that a quiet switch's record seldom changes.
            return new StoredSender(
                    baseline.port.port().toLong(),
                    baseline.mac,
                    Math.round(baseline.usualRate * 10) / 10.0,
                    baseline.active);
        }

        SenderBaseline on(DeviceId device) {
            return new SenderBaseline(new ConnectPoint(device, PortNumber.portNumber(port)), mac, usualRate, active);
        }
    }

    private final RecordStore store;
    private final DosguardRuntime runtime;
    /** The record of each switch that this node may write, which it has therefore read. */
    private final Map<DeviceId, StoredSwitch> stored = new HashMap<>();

    /** On a single node, before the first packet-in, whether or not the switches have connected yet. */
    public synchronized void restoreAll() {
        store.load(StoredSwitch.class).forEach((device, record) -> restore(DeviceId.deviceId(device), record));
    }

    /** Sets the switches whose packet-ins come to this node, and restores those that are new here. */
    public synchronized void setSwitches(Set<DeviceId> switches) {
        Set<DeviceId> added = Sets.difference(switches, stored.keySet()).immutableCopy();
        if (!added.isEmpty()) {
            Map<String, StoredSwitch> records = store.load(StoredSwitch.class);
            added.forEach(
                    device -> restore(device, records.getOrDefault(device.toString(), new StoredSwitch(List.of()))));
        }
        stored.keySet().retainAll(switches);
    }

    /** Writes the records that have changed. */
    public synchronized void save(boolean ofEverySwitch) {
        runtime.query((engine, now) -> engine.baselines()).stream()
                .collect(Collectors.groupingBy(
                        baseline -> baseline.port.deviceId(),
                        Collectors.mapping(StoredSender::of, Collectors.toList())))
                .forEach((device, senders) -> {
                    StoredSwitch record = new StoredSwitch(senders);
                    if ((ofEverySwitch || stored.containsKey(device)) && !record.equals(stored.put(device, record))) {
                        store.put(device.toString(), record);
                    }
                });
    }

    private void restore(DeviceId device, StoredSwitch record) {
        stored.put(device, record);
        record.senders.forEach(sender -> runtime.update((engine, now) -> engine.restore(sender.on(device), now)));
    }
}
