package org.bulkhead.common.onos;

import java.util.List;
import java.util.stream.Collectors;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.Band;
import org.onosproject.net.meter.DefaultBand;
import org.onosproject.net.meter.DefaultMeterRequest;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterRequest;
import org.onosproject.net.meter.MeterService;

/** An app's meters, each of which drops what is above one rate. The calls wait for ONOS's storage. */
public final class DropMeters {
    private final MeterService service;
    private final ApplicationId app;
    private final Meter.Unit unit;

    public DropMeters(MeterService service, ApplicationId app, Meter.Unit unit) {
        this.service = service;
        this.app = app;
        this.unit = unit;
    }

    /** Throws if the switch has no meter left. ONOS confirms a meter only at its next poll. */
    public Meter submit(DeviceId device, long rate, long burst) {
        return service.submit(request(device, rate, burst).add());
    }

    @SuppressWarnings("deprecation") // ONOS 2.5.0 can withdraw a meter only by its MeterId.
    public void withdraw(Meter meter) {
        Band band = meter.bands().iterator().next();
        service.withdraw(request(meter.deviceId(), band.rate(), band.burst()).remove(), meter.id());
    }

    /** Includes those from before the app last started. */
    public List<Meter> all() {
        return service.getAllMeters().stream()
                .filter(meter -> app.equals(meter.appId()))
                .collect(Collectors.toList());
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
