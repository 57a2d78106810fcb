package org.bulkhead.qosprobe.onos;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import org.bulkhead.qosprobe.analysis.ProbeFinding;
import org.bulkhead.southbound.api.SwitchService;
import org.onosproject.cluster.NodeId;
import org.onosproject.mastership.MastershipAdminService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.MastershipRole;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.instructions.Instruction;

/** On a cluster, makes the leader the master of a run's switches. Through another node, it would time the cluster. */
public final class MastershipPinner {
    private static final int PATIENCE_SECONDS = 20;
    /** For ONOS to hand a switch's table over, which it does not tell of. */
    private static final int SETTLE_SECONDS = 3;

    private final MastershipAdminService mastership;
    private final SwitchService switches;
    private final NodeId self;

    public MastershipPinner(MastershipAdminService mastership, SwitchService switches, String self) {
        this.mastership = mastership;
        this.switches = switches;
        this.self = NodeId.nodeId(self);
    }

    /** Gives up quietly: {@link #check} then ends the run. The switches stay with this node afterwards. */
    void take(Collection<DeviceId> devices) {
        if (devices.stream().allMatch(this::holds)) {
            return;
        }
        for (int second = 0; second < PATIENCE_SECONDS && !devices.stream().allMatch(this::holds); second++) {
            devices.stream()
                    .filter(device -> !holds(device))
                    .forEach(device -> mastership.setRole(self, device, MastershipRole.MASTER));
            Uninterruptibles.sleepUninterruptibly(1, TimeUnit.SECONDS);
        }
        Uninterruptibles.sleepUninterruptibly(SETTLE_SECONDS, TimeUnit.SECONDS);
    }

    /** Ends the run rather than let it add this rule. */
    void check(FlowRule rule) {
        if (!holds(rule.deviceId())) {
            throw ProbeFinding.SWITCH_LOST
                    .because("%s has another master than the leader.", rule.deviceId())
                    .stop();
        }
        if (rule.treatment().allInstructions().stream()
                .anyMatch(action -> action.type() == Instruction.Type.L3MODIFICATION)) {
            throw ProbeFinding.RULE_REFUSED
                    .because("On a cluster, ONOS cannot carry a rule that sets a DSCP. Use a single node for this.")
                    .stop();
        }
    }

    private boolean holds(DeviceId device) {
        return switches.isMaster(device);
    }
}
