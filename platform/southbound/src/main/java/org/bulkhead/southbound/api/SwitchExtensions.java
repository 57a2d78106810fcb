package org.bulkhead.southbound.api;

import org.onosproject.net.flow.instructions.Instruction;

/** What a switch's driver adds to OpenFlow 1.3. */
public interface SwitchExtensions extends Conntrack {
    /** Unlike ONOS's own instruction, this can be sent to another node of a cluster. */
    Instruction setDscp(int dscp);
}
