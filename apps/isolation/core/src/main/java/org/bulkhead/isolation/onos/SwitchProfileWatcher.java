package org.bulkhead.isolation.onos;

import com.google.common.collect.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.QosClass;
import org.bulkhead.southbound.api.SwitchProfile;
import org.bulkhead.southbound.api.SwitchProfileService;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.meter.MeterId;

/** Tells the engine when a switch's measured profile or its meters have changed. */
final class SwitchProfileWatcher {
    /** As {@link QosMeters#update}. */
    interface Meters {
        Table<String, DeviceId, MeterId> update(List<QosClass> classes, Set<DeviceId> switches);
    }

    private final DeviceService devices;
    private final Supplier<SwitchProfileService> source;
    private final Meters classMeters;
    private final EngineLoop thread;
    private List<Object> told = List.of();

    /** The source gives null while no app provides profiles. */
    SwitchProfileWatcher(
            DeviceService devices, Supplier<SwitchProfileService> source, Meters classMeters, EngineLoop thread) {
        this.devices = devices;
        this.source = source;
        this.classMeters = classMeters;
        this.thread = thread;
    }

    /** Call about once a second, and not on the engine's thread. */
    void check(Policy policy) {
        Map<DeviceId, SwitchProfile> profiles = new HashMap<>();
        Set<DeviceId> available = new HashSet<>();
        Optional<SwitchProfileService> measured = Optional.ofNullable(source.get());
        for (Device device : devices.getDevices()) {
            measured.flatMap(all -> all.profileOf(device.id())).ifPresent(found -> profiles.put(device.id(), found));
            if (!policy.qosClasses.isEmpty() && devices.isAvailable(device.id())) {
                available.add(device.id());
            }
        }
        Table<String, DeviceId, MeterId> meters = classMeters.update(policy.qosClasses, available);
        if (!told.equals(List.of(profiles, meters))) {
            told = List.of(profiles, meters);
            thread.post((engine, now) -> engine.onEquipment(profiles, meters, now));
        }
    }
}
