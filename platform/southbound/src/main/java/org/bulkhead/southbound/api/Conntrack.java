package org.bulkhead.southbound.api;

import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.instructions.Instruction;

/**
 * The matches and actions of one switch's connection tracker, as its driver spells them. A zone is a set of connections
 * that is kept apart from the others. No fragment may reach the tracker: Open vSwitch in user space holds fragments
 * back, and later gives them the actions of whichever packet is being tracked then.
 */
public interface Conntrack {
    // The bits of ct_state.
    int NEW = 0x01;
    int ESTABLISHED = 0x02;
    int RELATED = 0x04;
    int REPLY = 0x08;
    int TRACKED = 0x20;

    /** Matches tracked packets whose state has all these bits. */
    Criterion state(int bits);

    /** Sends a copy of the packet, with its state, to a table. The packet itself goes on with the next action. */
    Instruction lookUp(String zone, FlowTable next);

    /** Adds the packet's connection to the tracker, or updates it. */
    Instruction commit(String zone);

    /** Both in one step. */
    Instruction commitAndLookUp(String zone, FlowTable next);

    /** Must precede an output to the controller. ONOS disconnects a switch whose packet-in has the tracker's fields. */
    Instruction clear();
}
