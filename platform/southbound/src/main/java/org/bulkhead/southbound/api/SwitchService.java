package org.bulkhead.southbound.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.onosproject.cluster.NodeId;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/** The apps' way to the switches. No app handles OpenFlow's messages, or writes flows other than through a reconciler. */
public interface SwitchService {

    /** Those with a channel to this node. */
    Set<DeviceId> connected();

    /** Changes when the switch connects anew. */
    Optional<String> channelId(DeviceId device);

    boolean isConnected(DeviceId device);

    /** Whether this node is the switch's master. */
    boolean isMaster(DeviceId device);

    /** Empty for a switch that is not connected. */
    Optional<Set<SwitchCapability>> capabilities(DeviceId device);

    /**
     * Empty unless the switch's driver can express them. Whether the switch has them shows only when it
     * is sent such a flow. It may wait for storage.
     */
    Optional<SwitchExtensions> extensions(DeviceId device);

    /** The same for tunnels and address translation. */
    Optional<AddressExtensions> addressExtensions(DeviceId device);

    /** Of the campus's switches that this node is the master of. */
    SwitchTables localTables();

    /** Of all switches of the campus, through their masters. Only the leader can use it. */
    SwitchTables allTables();

    /** Of some of the {@link DedicatedSwitches}. Only the leader can use it. */
    SwitchTables dedicatedTables(Predicate<DeviceId> chosen);

    /** Of the campus, until the result is closed. */
    AutoCloseable watchTopology(TopologyListener listener);

    /** The same for the {@link DedicatedSwitches}. */
    AutoCloseable watchDedicated(TopologyListener listener);

    /** A reconciler that writes through ONOS and calls back on {@code loop}. */
    FlowReconciler newReconciler(ApplicationId app, Executor loop);

    /** The app's flows for a switch, as its master has stored them. Waits for that node, and throws if it does not answer. */
    List<FlowRule> storedFlows(ApplicationId app, DeviceId device);

    /** Each switch that ONOS knows, with its master if it has one. */
    Map<DeviceId, Optional<NodeId>> masters();

    /** For an app that starts or stops: removes all its flows, also from switches that are away. */
    void removeAllFlows(ApplicationId app);

    /** Removes flows that an app other than Bulkhead's has installed. */
    void removeForeignFlows(List<FlowRule> rules);
}
