package org.bulkhead.common.cluster;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.bulkhead.common.onos.PortStates;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.device.DeviceService;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings back a switch that ONOS has wrongly given up.
 *
 * <p>A node that is cut off from storage still takes itself for the master. When it then loses its channel, it tells
 * the cluster that the switch and all its ports are down. The real master leaves that standing for minutes.
 */
final class Reviver {
    static final long CHECK_MILLIS = 1_000;

    /** The first few checks may only be ahead of ONOS. */
    private static final int PATIENCE = 3;

    private static final int CHECKS_BETWEEN_ATTEMPTS = 15;
    private static final Logger log = LoggerFactory.getLogger(Reviver.class);

    private final OpenFlowController controller;
    private final DeviceService devices;
    private final Multiset<DeviceId> wrongFor = HashMultiset.create();

    Reviver(OpenFlowController controller, DeviceService devices) {
        this.controller = controller;
        this.devices = devices;
    }

    void check() {
        Set<DeviceId> wrong = new HashSet<>();
        for (OpenFlowSwitch sw : controller.getMasterSwitches()) {
            DeviceId device = DeviceId.deviceId(Dpid.uri(sw.getId()));
            boolean lost = devices.getDevice(device) != null && !devices.isAvailable(device);
            if (lost || hasLostPorts(sw, device)) {
                wrong.add(device);
                if (wrongFor.add(device, 1) % CHECKS_BETWEEN_ATTEMPTS == PATIENCE) {
                    revive(sw, device, lost);
                }
            }
        }
        wrongFor.retainAll(wrong);
    }

    private boolean hasLostPorts(OpenFlowSwitch sw, DeviceId device) {
        Map<PortNumber, Boolean> up = PortStates.of(sw);
        return devices.getPorts(device).stream()
                .anyMatch(port -> !port.isEnabled() && up.getOrDefault(port.number(), false));
    }

    /** ONOS marks a switch as available when it gets a master, and reads its ports at each reply about features. */
    private static void revive(OpenFlowSwitch sw, DeviceId device, boolean lost) {
        if (lost) {
            log.warn("ONOS takes {} for lost although this node is its master; making it reconnect", device);
            sw.disconnectSwitch();
        } else {
            sw.sendMsg(sw.factory().buildFeaturesRequest().build());
        }
    }
}
