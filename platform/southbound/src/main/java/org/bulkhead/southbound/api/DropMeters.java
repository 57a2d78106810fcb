package org.bulkhead.southbound.api;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.Band;
import org.onosproject.net.meter.DefaultBand;
import org.onosproject.net.meter.DefaultMeterRequest;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterKey;
import org.onosproject.net.meter.MeterRequest;
import org.onosproject.net.meter.MeterService;
import org.onosproject.net.meter.MeterState;

/** An app's meters, each of which drops what is above one rate. The calls wait for ONOS's storage. */
@RequiredArgsConstructor
public final class DropMeters {
    private final MeterService service;
    private final ApplicationId app;
    private final Meter.Unit unit;
    private final Set<MeterKey> desired = ConcurrentHashMap.newKeySet();

    /** Throws if the switch has no meter left. ONOS confirms a meter only at its next poll. */
    public Meter submit(DeviceId device, long rate, long burst) {
        Meter meter = service.submit(request(device, rate, burst).add());
        desired.add(key(meter));
        return meter;
    }

    /** Keeps a meter of an earlier run. A switch would delete the flows that use it along with it. */
    public void adopt(Meter meter) {
        desired.add(key(meter));
    }

    @SuppressWarnings("deprecation") // ONOS 2.5.0 can withdraw a meter only by its MeterId.
    public void withdraw(Meter meter) {
        desired.remove(key(meter));
        Band band = meter.bands().iterator().next();
        service.withdraw(request(meter.deviceId(), band.rate(), band.burst()).remove(), meter.id());
    }

    /** Includes those from before the app last started. */
    public List<Meter> all() {
        return service.getAllMeters().stream()
                .filter(meter -> app.equals(meter.appId()) && meter.unit() == unit)
                .collect(Collectors.toList());
    }

    /**
     * Withdraws the meters on these switches that this instance has not submitted, or has withdrawn already. ONOS drops
     * a withdrawal without a word when its storage is slow, as just after a start, so repeat this while it finds any.
     * It must not run at the same time as {@link #submit}.
     */
    public boolean withdrawOrphans(Predicate<DeviceId> switches) {
        List<Meter> orphans = all().stream()
                .filter(meter -> switches.test(meter.deviceId()))
                .filter(meter -> meter.state() != MeterState.PENDING_REMOVE && !desired.contains(key(meter)))
                .collect(Collectors.toList());
        orphans.forEach(this::withdraw);
        return !orphans.isEmpty();
    }

    @SuppressWarnings("deprecation") // ONOS 2.5.0 has no other key.
    private static MeterKey key(Meter meter) {
        return MeterKey.key(meter.deviceId(), meter.id());
    }

    private MeterRequest.Builder request(DeviceId device, long rate, long burst) {
        Band band = DefaultBand.builder()
                .ofType(Band.Type.DROP)
                .withRate(rate)
                .burstSize(burst)
                .build();
        return DefaultMeterRequest.builder()
                .forDevice(device)
                .fromApp(app)
                .withUnit(unit)
                .burst()
                .withBands(List.of(band));
    }
}
