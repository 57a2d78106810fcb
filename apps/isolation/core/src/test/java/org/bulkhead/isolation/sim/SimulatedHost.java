package org.bulkhead.isolation.sim;

import java.util.ArrayList;
import java.util.List;
import org.bulkhead.net.api.Frame;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** A host of the simulated campus. While it is plugged in and awake, it answers the controller's probes. */
public final class SimulatedHost {
    public final String name;
    public final IpAddress ip;
    public final IpAddress ip6;
    public final MacAddress mac;
    public final VlanId vlan;
    /** What the controller has sent to its port. */
    public final List<Frame> fromController = new ArrayList<>();

    public ConnectPoint port;
    public boolean plugged = true;
    public boolean awake = true;

    SimulatedHost(String name, int subnet, int number, ConnectPoint port, VlanId vlan) {
        this.name = name;
        this.ip = IpAddress.valueOf("10.0." + subnet + "." + number);
        this.ip6 = IpAddress.valueOf("fd00::" + subnet + ":" + number);
        this.mac = MacAddress.valueOf(0x0200_0000_0000L | subnet << 8 | number);
        this.port = port;
        this.vlan = vlan;
    }

    public IpAddress address(boolean v6) {
        return v6 ? ip6 : ip;
    }

    @Override
    public String toString() {
        return name;
    }
}
