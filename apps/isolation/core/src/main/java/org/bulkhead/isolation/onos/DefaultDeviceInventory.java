package org.bulkhead.isolation.onos;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.bulkhead.isolation.api.DeviceCandidate;
import org.bulkhead.isolation.api.DeviceInventory;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.review.DeviceCandidates;
import org.bulkhead.isolation.storage.IsolationStore;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.ApiException;
import org.onlab.packet.MacAddress;

/** Keeps the imported devices until they are confirmed or dismissed. */
final class DefaultDeviceInventory implements DeviceInventory {
    private static final int MAX_IMPORTED = 100_000;

    private final IsolationStore storage;
    private final AuditLog audit;
    private final IsolationService isolation;
    private final Map<MacAddress, DeviceCandidate> imported =
            new TreeMap<>(Comparator.comparingLong(MacAddress::toLong));

    DefaultDeviceInventory(IsolationStore storage, AuditLog audit, IsolationService isolation) {
        this.storage = storage;
        this.audit = audit;
        this.isolation = isolation;
        storage.importedDevices.load().forEach(device -> imported.put(device.mac, device));
    }

    @Override
    public synchronized List<DeviceCandidate> candidates() {
        return DeviceCandidates.of(isolation.policy(), imported.values(), isolation.bindings());
    }

    @Override
    public synchronized void add(List<DeviceCandidate> devices, Actor actor) {
        if (imported.size()
                        + devices.stream()
                                .filter(device -> !imported.containsKey(device.mac))
                                .count()
                > MAX_IMPORTED) {
            throw ApiException.conflict(
                    "file: more than the limit of " + MAX_IMPORTED + " devices would wait for confirmation");
        }
        devices.forEach(device -> imported.put(device.mac, device));
        devices.forEach(storage.importedDevices::save);
        forgetConfirmed(isolation.policy());
        record(actor, "imported " + devices.size() + " devices for confirmation");
    }

    @Override
    public synchronized void dismiss(MacAddress mac, Actor actor) {
        if (!forget(mac)) {
            throw ApiException.notFound("mac: " + Addresses.format(mac) + " is not among the imported devices");
        }
        record(actor, "dismissed the imported device " + Addresses.format(mac));
    }

    synchronized void forgetConfirmed(Policy policy) {
        policy.document.devices.forEach(device -> forget(device.mac));
    }

    private boolean forget(MacAddress mac) {
        Optional<DeviceCandidate> removed = Optional.ofNullable(imported.remove(mac));
        removed.ifPresent(storage.importedDevices::delete);
        return removed.isPresent();
    }

    private void record(Actor actor, String message) {
        storage.flush();
        audit.record(AuditEvent.change("device-import", actor, message));
        audit.flush();
    }
}
