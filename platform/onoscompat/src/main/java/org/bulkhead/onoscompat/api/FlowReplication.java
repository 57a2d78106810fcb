package org.bulkhead.onoscompat.api;

import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.instructions.Instruction;

/** ONOS's cluster serializer does not know the instruction that sets a DSCP, so a flow with it cannot be sent to another node. */
@Workaround(versions = "2.5.0 to 2.7.0", test = "FlowReplicationTest")
public final class FlowReplication {
    private FlowReplication() {}

    /** Whether a cluster can store a flow with this treatment. It is false for any rewrite of the IP header. */
    public static boolean supports(TrafficTreatment treatment) {
        return treatment.allInstructions().stream()
                .noneMatch(action -> action.type() == Instruction.Type.L3MODIFICATION);
    }
}
