package org.bulkhead.onoscompat.api;

import com.google.common.collect.Maps;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.onlab.util.ItemNotFoundException;
import org.onosproject.net.AbstractProjectableModel;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.behaviour.ExtensionSelectorResolver;
import org.onosproject.net.behaviour.ExtensionTreatmentResolver;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.driver.Behaviour;
import org.onosproject.net.driver.DefaultDriver;
import org.onosproject.net.driver.DefaultDriverProvider;
import org.onosproject.net.driver.Driver;
import org.onosproject.net.driver.DriverAdminService;
import org.onosproject.net.driver.DriverHandler;
import org.onosproject.net.driver.DriverService;
import org.onosproject.net.flow.ExtensionSelectorCodec;
import org.onosproject.net.flow.ExtensionTreatmentCodec;
import org.onosproject.openflow.controller.ExtensionSelectorInterpreter;
import org.onosproject.openflow.controller.ExtensionTreatmentInterpreter;

/**
 * Gives ONOS's default driver the extensions of its driver for Open vSwitch, which matches only the versions 2.x.
 *
 * <p>This is never undone, and holds none of Bulkhead's classes. Without the extensions, ONOS would reinstall a stored
 * flow without its match on the connection's state.
 */
@Workaround(versions = "2.5.0 to 2.7.0", test = "test_conntrack.py::test_a_grant_becomes_rules_that_onos_leaves_alone")
@RequiredArgsConstructor
@Slf4j
public final class NiciraExtensions {
    private static final List<Class<? extends Behaviour>> BEHAVIOURS = List.of(
            ExtensionSelectorResolver.class,
            ExtensionSelectorInterpreter.class,
            ExtensionTreatmentResolver.class,
            ExtensionTreatmentInterpreter.class,
            ExtensionSelectorCodec.class,
            ExtensionTreatmentCodec.class);

    private final DriverAdminService registry;
    private final DriverService drivers;
    private final DeviceService devices;

    /** Does nothing until ONOS has its drivers, nor when it has been done. */
    public synchronized void register() {
        try {
            Driver base = registry.getDriver("default");
            if (BEHAVIOURS.stream().noneMatch(base::hasBehaviour)) {
                DefaultDriverProvider provider = new DefaultDriverProvider();
                provider.addDriver(new DefaultDriver(
                        base.name(),
                        List.of(),
                        base.manufacturer(),
                        base.hwVersion(),
                        base.swVersion(),
                        extensions(),
                        Map.of()));
                registry.registerProvider(provider);
                devices.getDevices().forEach(NiciraExtensions::forgetDriver);
            }
        } catch (ItemNotFoundException e) {
            log.debug("ONOS's drivers are not there yet: {}", e.getMessage());
        }
    }

    /** The switch's driver, if that has the extensions. It may wait for storage. */
    public Optional<DriverHandler> of(DeviceId device) {
        register();
        try {
            Map<Class<? extends Behaviour>, Class<? extends Behaviour>> extensions = extensions();
            return Optional.of(drivers.createHandler(device))
                    .filter(handler -> BEHAVIOURS.stream()
                            .allMatch(each -> handler.hasBehaviour(each)
                                    && handler.driver().implementation(each) == extensions.get(each)));
        } catch (ItemNotFoundException e) {
            return Optional.empty();
        }
    }

    private Map<Class<? extends Behaviour>, Class<? extends Behaviour>> extensions() {
        return Maps.toMap(BEHAVIOURS, registry.getDriver("ovs")::implementation);
    }

    /** A device keeps the driver that it first saw, with which ONOS's REST API and shell could not show its flows. */
    private static void forgetDriver(Device device) {
        try {
            Field driver = AbstractProjectableModel.class.getDeclaredField("driver");
            driver.setAccessible(true);
            driver.set(device, null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this ONOS's devices keep their driver in another way", e);
        }
    }
}
