package org.bulkhead.southbound.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.DefaultMeter;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterCellId;
import org.onosproject.net.meter.MeterId;
import org.onosproject.net.meter.MeterRequest;
import org.onosproject.net.meter.MeterService;

class DropMetersTest {
    private static final DeviceId SWITCH = DeviceId.deviceId("of:1");

    private final Map<MeterCellId, Meter> stored = new HashMap<>();
    private boolean storageAnswers = true;
    private int lastId;

    @Test
    void aWithdrawalThatStorageLostIsRepeated() {
        run(1).submit(SWITCH, 10, 10);
        Meter otherApps = run(2).submit(SWITCH, 10, 10);
        DropMeters restarted = run(1);
        Meter wanted = restarted.submit(SWITCH, 20, 20);

        storageAnswers = false;
        restarted.withdraw(restarted.submit(SWITCH, 30, 30));
        assertThat(restarted.withdrawOrphans(any -> true)).isTrue();
        storageAnswers = true;
        assertThat(restarted.withdrawOrphans(any -> false)).isFalse();
        assertThat(restarted.withdrawOrphans(any -> true)).isTrue();

        assertThat(restarted.withdrawOrphans(any -> true)).isFalse();
        assertThat(stored.values()).containsExactlyInAnyOrder(otherApps, wanted);
    }

    private DropMeters run(int app) {
        MeterService service = Reflection.newProxy(MeterService.class, (proxy, method, arguments) -> {
            switch (method.getName()) {
                case "submit":
                    return submit((MeterRequest) arguments[0]);
                case "withdraw":
                    return storageAnswers ? stored.remove(arguments[1]) : null;
                default:
                    return List.copyOf(stored.values());
            }
        });
        return new DropMeters(service, new DefaultApplicationId(app, "app" + app), Meter.Unit.PKTS_PER_SEC);
    }

    private Meter submit(MeterRequest request) {
        Meter meter = DefaultMeter.builder()
                .forDevice(request.deviceId())
                .fromApp(request.appId())
                .withUnit(request.unit())
                .withBands(request.bands())
                .withCellId(MeterId.meterId(++lastId))
                .build();
        stored.put(meter.meterCellId(), meter);
        return meter;
    }
}
