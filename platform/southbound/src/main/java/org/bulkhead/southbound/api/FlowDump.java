package org.bulkhead.southbound.api;

import java.util.List;
import java.util.function.LongPredicate;

/** All the flows that a switch reports in one reply, whoever put them there. The lists are decoded as they are read. */
public interface FlowDump {
    List<FlowStats> stats();

    List<InstalledFlow> flows();

    /** Whether table 0 ends in a flow that hands every packet to the switch's own bridging, or floods it. */
    boolean bridgesEverything();

    /** Deletes the flows with these cookies from the switch, past ONOS. Returns whether there were any. */
    boolean delete(LongPredicate cookies);
}
