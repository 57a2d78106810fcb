package org.bulkhead.southbound.api;

import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.instructions.Instruction;

/** The matches and actions of one switch's connection tracker, as its driver spells them. */
public interface Conntrack {
    // The bits of ct_state.
    int NEW = 0x01;
    int ESTABLISHED = 0x02;
    int REPLY = 0x08;
    int TRACKED = 0x20;

    /** Matches packets whose state has all bits of {@code set} and none of {@code unset}. */
    Criterion state(int set, int unset);

    /** Sends a copy of the packet, with its state, to a table. The packet itself goes on with the next action. */
    Instruction lookUp(FlowTable next);

    /** Adds the packet's connection to the tracker, or updates it. */
    Instruction commit();

    /** Updates the packet's connection, if the tracker has it. */
    Instruction update();

    /** Must precede an output to the controller. ONOS disconnects a switch whose packet-in has the tracker's fields. */
    Instruction clear();
}
