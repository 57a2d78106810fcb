package org.bulkhead.fwoffload.dedicated;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.AddressExtensions;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.FlowReconciler;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;

/** The dedicated switches as they are now, and the way to their tables. */
@RequiredArgsConstructor
public final class DedicatedFabric {
    public final FlowReconciler reconciler;
    private final ApplicationId app;
    /** Kept while a switch is away, so that its rules stay desired. */
    private final Map<DeviceId, AddressExtensions> extensions = new HashMap<>();

    private final Set<DeviceId> connected = new HashSet<>();
    /** Asked for their extensions since they last connected. */
    private final Set<DeviceId> admitted = new HashSet<>();

    private final Set<ConnectPoint> portsUp = new HashSet<>();

    public void setConnected(DeviceId device, boolean isConnected) {
        reconciler.setConnected(device, isConnected);
        if (isConnected) {
            connected.add(device);
        } else {
            connected.remove(device);
            admitted.remove(device);
            portsUp.removeIf(port -> port.deviceId().equals(device));
        }
    }

    public void setPort(ConnectPoint port, boolean up) {
        if (up) {
            portsUp.add(port);
        } else {
            portsUp.remove(port);
        }
    }

    public void setExtensions(DeviceId device, AddressExtensions found) {
        extensions.put(device, found);
        admitted.add(device);
    }

    public boolean isConnected(DeviceId device) {
        return connected.contains(device);
    }

    public boolean isUp(ConnectPoint port) {
        return portsUp.contains(port);
    }

    /** Empty until the switch has connected, and for one that is not Open vSwitch. */
    public Optional<AddressExtensions> extensions(DeviceId device) {
        return Optional.ofNullable(extensions.get(device));
    }

    public Optional<String> problemOf(DeviceId device) {
        return Optional.of(device
                        + (isConnected(device)
                                ? " has shown no driver with Open vSwitch's extensions"
                                : " is not connected"))
                .filter(any -> !isConnected(device) || !admitted.contains(device));
    }

    public FlowRule rule(
            FlowPriority kind, DeviceId device, TrafficSelector.Builder match, TrafficTreatment.Builder actions) {
        return kind.newRule(device)
                .fromApp(app)
                .makePermanent()
                .withSelector(match.build())
                .withTreatment(actions.build())
                .build();
    }

    public static TrafficSelector.Builder match() {
        return DefaultTrafficSelector.builder();
    }

    public static TrafficSelector.Builder from(ConnectPoint port) {
        return match().matchInPort(port.port());
    }

    public static TrafficTreatment.Builder actions() {
        return DefaultTrafficTreatment.builder();
    }
}
