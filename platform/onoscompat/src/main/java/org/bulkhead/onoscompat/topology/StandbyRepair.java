package org.bulkhead.onoscompat.topology;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.stream.Collectors;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.onoscompat.api.Workaround;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.MastershipRole;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.store.service.StorageException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Keeps this node a candidate for the mastership of every switch that is connected to it.
 *
 * <p>Storage drops the candidacies of a node that was away, and ONOS renews only those where the node was the master.
 * It looks for the others once a minute, in a cache that can have missed the loss. A switch whose master fails
 * meanwhile gets no new one.
 */
@Component(immediate = true)
@Workaround(
        versions = "2.5.0 to 2.7.0",
        test = "test_cluster_pipelines.py::test_a_node_that_was_cut_off_stands_by_for_every_switch_again")
@Slf4j
public final class StandbyRepair {
    private static final long CHECK_MILLIS = 1_000;

    @Reference
    OpenFlowController controller;

    @Reference
    MastershipService mastership;

    @Reference
    ClusterRuntime cluster;

    private final Lifecycle running = new Lifecycle();
    private long turn;

    @Activate
    void activate() {
        if (!cluster.isSingle()) {
            running.start(
                    log,
                    "A switch may be left without a standby",
                    () -> Lifecycle.repeat(running.thread("bulkhead-standby-repair"), this::check, CHECK_MILLIS));
        }
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    /** A request is a write to storage, so the cache is doubted for only one switch at a time. */
    private void check() {
        List<DeviceId> devices = Streams.stream(controller.getSwitches())
                .map(sw -> DeviceId.deviceId(Dpid.uri(sw.getId())))
                .collect(Collectors.toList());
        turn++;
        try {
            for (int index = 0; index < devices.size(); index++) {
                DeviceId device = devices.get(index);
                if (index == turn % devices.size() || mastership.getLocalRole(device) == MastershipRole.NONE) {
                    mastership.requestRoleFor(device);
                }
            }
        } catch (StorageException e) {
            log.debug("Storage is away", e);
        }
    }
}
