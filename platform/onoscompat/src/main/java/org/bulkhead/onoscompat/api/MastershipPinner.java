package org.bulkhead.onoscompat.api;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import lombok.RequiredArgsConstructor;
import org.onosproject.cluster.NodeId;
import org.onosproject.mastership.MastershipAdminService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.MastershipRole;

/**
 * Makes this node the master of some switches. ONOS has no event for the end of the hand-over of a flow table, so
 * this waits a fixed time after the roles have changed.
 */
@RequiredArgsConstructor
@Workaround(versions = "2.5.0 to 2.7.0", test = "test_cluster.py::test_agents_and_a_probe_run_work_through_a_follower")
public final class MastershipPinner {
    private static final int ATTEMPTS = 20;
    private static final int HAND_OVER_SECONDS = 3;

    private final MastershipAdminService mastership;
    private final NodeId self;
    private final Predicate<DeviceId> isMaster;

    /** Gives up without an error, so the caller must check. The switches stay with this node afterwards. */
    public void pin(Collection<DeviceId> devices) {
        if (devices.stream().allMatch(isMaster)) {
            return;
        }
        for (int attempt = 0; attempt < ATTEMPTS && !devices.stream().allMatch(isMaster); attempt++) {
            devices.stream()
                    .filter(isMaster.negate())
                    .forEach(device -> mastership.setRole(self, device, MastershipRole.MASTER));
            Uninterruptibles.sleepUninterruptibly(1, TimeUnit.SECONDS);
        }
        Uninterruptibles.sleepUninterruptibly(HAND_OVER_SECONDS, TimeUnit.SECONDS);
    }
}
