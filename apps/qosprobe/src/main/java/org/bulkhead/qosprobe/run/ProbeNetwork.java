package org.bulkhead.qosprobe.run;

import java.util.List;
import java.util.Optional;
import org.bulkhead.qosprobe.api.SwitchModel;
import org.bulkhead.qosprobe.experiment.Testbed;
import org.bulkhead.qosprobe.plan.ProbeRoute;
import org.onlab.packet.MacAddress;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Link;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.meter.MeterId;

/** What runs need of ONOS. */
public interface ProbeNetwork {
    ApplicationId app();

    /** Where ONOS's host discovery has seen this address. */
    Optional<ConnectPoint> locate(MacAddress mac);

    /** The shortest ways between two switches. */
    List<List<Link>> paths(DeviceId from, DeviceId to);

    /** Whether the switch is connected, and the port up. */
    boolean isUp(ConnectPoint port);

    boolean isTrunk(ConnectPoint port);

    Optional<SwitchModel> make(DeviceId device);

    String name(DeviceId device);

    /** "tcp" or "tls". */
    String channel();

    /** Gives a run access to the switches of a route, and answers ARP between its two hosts. */
    RunFlows open(ProbeRoute route, boolean relaysPacketIns);

    /** The rules and meters of one run, tracked so that they can be removed. Not thread-safe. */
    interface RunFlows {
        Testbed.Confirmation add(List<FlowRule> rules);

        Optional<MeterId> meter(int kbps);

        List<Long> readTable();

        void removeRules();

        /** Removes the meters too. */
        void close();
    }
}
