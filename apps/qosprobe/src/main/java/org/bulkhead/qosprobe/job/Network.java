package org.bulkhead.qosprobe.job;

import java.util.List;
import java.util.Optional;
import org.bulkhead.qosprobe.experiment.Rig;
import org.bulkhead.qosprobe.plan.Route;
import org.bulkhead.qosprobe.profile.Make;
import org.onlab.packet.MacAddress;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Link;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.meter.MeterId;

/** What runs need of ONOS. */
public interface Network {
    ApplicationId app();

    /** Where ONOS's host discovery has seen this address. */
    Optional<ConnectPoint> locate(MacAddress mac);

    /** The shortest ways between two switches. */
    List<List<Link>> paths(DeviceId from, DeviceId to);

    /** Whether the switch is connected, and the port up. */
    boolean isUp(ConnectPoint port);

    boolean isTrunk(ConnectPoint port);

    Optional<Make> make(DeviceId device);

    String name(DeviceId device);

    /** "tcp" or "tls". */
    String channel();

    /** Lets a run at the switches of a route, and answers ARP between its ends. */
    Access open(Route route, boolean relaysPacketIns);

    /** Keeps account of all that one run puts on the switches, so that it can take it away. For one thread. */
    interface Access {
        Rig.Confirmation add(List<FlowRule> rules);

        Optional<MeterId> meter(int kbps);

        List<Long> readTable();

        void removeRules();

        /** Removes the meters too. */
        void close();
    }
}
