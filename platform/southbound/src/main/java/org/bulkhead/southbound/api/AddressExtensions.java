package org.bulkhead.southbound.api;

import org.onlab.packet.IpAddress;
import org.onosproject.net.flow.instructions.Instruction;

/** The actions with which a switch's driver gives a packet another IPv4 address or tunnel. */
public interface AddressExtensions extends Conntrack {
    Instruction setTunnelDestination(IpAddress address);

    /** Adds the packet's connection to the tracker, which from then on sends it to this address. */
    Instruction commitTo(String zone, IpAddress destination);

    /** Applies the connection's translation, if it has one. */
    Instruction translate(String zone);

    /** The same for a copy of the packet, which goes to a table with its state. */
    Instruction translateAndLookUp(String zone, FlowTable next);
}
