package org.bulkhead.common.cluster;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.onos.PortStates;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.device.DeviceService;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.onosproject.openflow.controller.RoleState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings back a switch that ONOS has wrongly given up.
 *
 * <p>A node that is cut off from storage still takes itself for the master. When it then loses its channel, it tells
 * the cluster that the switch and all its ports are down. Some nodes believe that and others do not, and it stands
 * until the switch next changes its master.
 */
final class Reviver implements AutoCloseable {
    static final long CHECK_MILLIS = 1_000;

    /** The first few checks may only be ahead of ONOS. */
    private static final int PATIENCE = 3;

    private static final String SUBJECT = "revive";
    private static final int CHECKS_BETWEEN_ATTEMPTS = 15;
    private static final Logger log = LoggerFactory.getLogger(Reviver.class);

    private final OpenFlowController controller;
    private final DeviceService devices;
    private final Peers peers;
    private final AutoCloseable answering;
    private final Multiset<DeviceId> wrongFor = HashMultiset.create();

    Reviver(OpenFlowController controller, DeviceService devices, Peers peers) {
        this.controller = controller;
        this.devices = devices;
        this.peers = peers;
        answering = peers.answer(SUBJECT, asked -> {
            reconnect(new Dpid(asked.head.get("switch").asLong()));
            return Letter.EMPTY;
        });
    }

    void check() {
        Set<DeviceId> wrong = new HashSet<>();
        for (OpenFlowSwitch sw : controller.getSwitches()) {
            DeviceId device = DeviceId.deviceId(Dpid.uri(sw.getId()));
            boolean lost = devices.getDevice(device) != null && !devices.isAvailable(device);
            if (lost || sw.getRole() == RoleState.MASTER && hasLostPorts(sw, device)) {
                wrong.add(device);
                if (wrongFor.add(device, 1) % CHECKS_BETWEEN_ATTEMPTS == PATIENCE) {
                    revive(sw, lost);
                }
            }
        }
        wrongFor.retainAll(wrong);
    }

    @Override
    public void close() {
        Teardown.quietly(answering);
    }

    private boolean hasLostPorts(OpenFlowSwitch sw, DeviceId device) {
        Map<PortNumber, Boolean> up = PortStates.of(sw);
        return devices.getPorts(device).stream()
                .anyMatch(port -> !port.isEnabled() && up.getOrDefault(port.number(), false));
    }

    /** ONOS marks a switch as available when it gets a master, and reads its ports at each reply about features. */
    private void revive(OpenFlowSwitch sw, boolean lost) {
        if (!lost) {
            sw.sendMsg(sw.factory().buildFeaturesRequest().build());
        } else if (!reconnect(sw.getDpid())) {
            peers.askOthers(SUBJECT, new Letter(Json.object().put("switch", sw.getId())), Duration.ofSeconds(1));
        }
    }

    /** False if this node is not the master. */
    private boolean reconnect(Dpid dpid) {
        OpenFlowSwitch sw = controller.getMasterSwitch(dpid);
        if (sw != null) {
            log.warn("A node takes {} for lost although this one is its master; making it reconnect", dpid);
            sw.disconnectSwitch();
        }
        return sw != null;
    }
}
