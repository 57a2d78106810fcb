package org.bulkhead.isolation.onos;

import com.google.common.collect.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.southbound.api.SwitchProfile;
import org.bulkhead.southbound.api.SwitchProfileService;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.meter.MeterId;

/** Tells the engine when a switch's measured profile or its meters have changed. */
@RequiredArgsConstructor
final class SwitchProfileWatcher {

    private static final String COPIES = "the copies of first packets";

    private final DeviceService devices;
    /** Gives null while no app provides profiles. */
    private final Supplier<SwitchProfileService> source;

    private final MeterKeeper classMeters;
    private final MeterKeeper copyMeters;
    private final EngineLoop loop;
    private List<Object> last = List.of();

    /** Call about once a second, and not on the engine's thread. */
    void check(Policy policy, IsolationSettings settings) {
        Map<String, Integer> classLimits = policy.qosClasses.stream()
                .filter(qos -> qos.limitKbps > 0)
                .collect(Collectors.toMap(qos -> qos.name, qos -> qos.limitKbps));
        Map<String, Integer> copyLimit = settings.pipeline == IsolationSettings.PipelineType.CONNTRACK
                ? Map.of(COPIES, settings.copiesPerSecond)
                : Map.of();
        Map<DeviceId, SwitchProfile> profiles = new HashMap<>();
        Set<DeviceId> available = new HashSet<>();
        Optional<SwitchProfileService> measured = Optional.ofNullable(source.get());
        for (Device device : devices.getDevices()) {
            measured.flatMap(all -> all.profileOf(device.id())).ifPresent(found -> profiles.put(device.id(), found));
            if (classLimits.size() + copyLimit.size() > 0 && devices.isAvailable(device.id())) {
                available.add(device.id());
            }
        }
        Table<String, DeviceId, MeterId> meters = classMeters.update(classLimits, available);
        Map<DeviceId, MeterId> forCopies =
                copyMeters.update(copyLimit, available).row(COPIES);
        loop.post((engine, now) -> engine.onCopyMeters(forCopies));
        if (!last.equals(List.of(profiles, meters))) {
            last = List.of(profiles, meters);
            loop.post((engine, now) -> engine.onSwitchProfiles(profiles, meters, now));
        }
    }
}
