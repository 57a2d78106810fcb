package org.bulkhead.telemetry.onos;

import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.telemetry.api.SensorReport;
import org.onosproject.net.AnnotationKeys;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Port;
import org.onosproject.net.device.DeviceService;

/** Finds the switch port that a sensor's interface is. OpenFlow reports each port's MAC address. */
public final class SwitchPorts implements Function<SensorReport.SensorInterface, ConnectPoint> {
    private final Supplier<Map<String, ConnectPoint>> byMac;

    public SwitchPorts(DeviceService devices) {
        byMac = Suppliers.memoizeWithExpiration(() -> read(devices), 1, TimeUnit.SECONDS);
    }

    /** Null for a host's own interface. */
    @Override
    public ConnectPoint apply(SensorReport.SensorInterface sensed) {
        return byMac.get().get(Addresses.format(sensed.mac));
    }

    private static Map<String, ConnectPoint> read(DeviceService devices) {
        // ONOS keeps a port that has gone, as a disabled one.
        return Streams.stream(devices.getDevices())
                .flatMap(device -> devices.getPorts(device.id()).stream())
                .filter(port -> port.annotations().value(AnnotationKeys.PORT_MAC) != null)
                .sorted(Comparator.comparing(Port::isEnabled))
                .collect(Collectors.toMap(
                        port -> port.annotations()
                                .value(AnnotationKeys.PORT_MAC)
                                .toLowerCase(Locale.ROOT),
                        port -> new ConnectPoint(port.element().id(), port.number()),
                        (earlier, later) -> later));
    }
}
