package org.bulkhead.onoscompat.topology;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.onoscompat.api.PortStates;
import org.bulkhead.onoscompat.api.Workaround;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.device.DeviceService;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.onosproject.openflow.controller.RoleState;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Brings back a switch that ONOS has wrongly given up.
 *
 * <p>A node that is cut off from storage still takes itself for the master. When it then loses its channel, it tells
 * the cluster that the switch and all its ports are down. Some nodes believe that and others do not, and it stands
 * until the switch next changes its master.
 */
@Component(immediate = true)
@Workaround(
        versions = "2.5.0 to 2.7.0",
        test = "test_cluster.py::test_a_leader_that_is_cut_off_confirms_nothing_and_gives_way")
@Slf4j
public final class SwitchStateRepair {
    private static final long CHECK_MILLIS = 1_000;

    /** The first few checks may only be ahead of ONOS. */
    private static final int CHECKS_BEFORE_REPAIR = 3;

    private static final String SUBJECT = "revive";
    private static final int CHECKS_BETWEEN_ATTEMPTS = 15;

    @Reference
    OpenFlowController controller;

    @Reference
    DeviceService devices;

    @Reference
    ClusterRuntime cluster;

    private final Lifecycle running = new Lifecycle();
    private final Multiset<DeviceId> wrongFor = HashMultiset.create();

    @Activate
    void activate() {
        if (!cluster.isSingle()) {
            running.start(log, "A switch that a node has lost may stay unavailable", () -> {
                running.own(cluster.rpc()
                        .serve(SUBJECT, request -> ClusterMessage.of(reconnect(new Dpid(request.head(Long.class))))));
                Lifecycle.repeat(running.thread("bulkhead-switch-repair"), this::check, CHECK_MILLIS);
            });
        }
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private void check() {
        Set<DeviceId> wrong = new HashSet<>();
        for (OpenFlowSwitch sw : controller.getSwitches()) {
            DeviceId device = DeviceId.deviceId(Dpid.uri(sw.getId()));
            boolean lost = devices.getDevice(device) != null && !devices.isAvailable(device);
            if (lost || sw.getRole() == RoleState.MASTER && hasLostPorts(sw, device)) {
                wrong.add(device);
                if (wrongFor.add(device, 1) % CHECKS_BETWEEN_ATTEMPTS == CHECKS_BEFORE_REPAIR) {
                    repair(sw, lost);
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
    private void repair(OpenFlowSwitch sw, boolean lost) {
        if (!lost) {
            sw.sendMsg(sw.factory().buildFeaturesRequest().build());
        } else if (!reconnect(sw.getDpid())) {
            cluster.rpc().callOthers(SUBJECT, ClusterMessage.of(sw.getId()), Duration.ofSeconds(1));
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
