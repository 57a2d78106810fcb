package org.bulkhead.isolation.connection;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.PreinstalledFlows;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.pipeline.Pipeline;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.HeaderField;
import org.bulkhead.southbound.api.InstalledFlow;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** Takes over the flows that an earlier run or leader left in the switches, and its connections with them. Each is evaluated as if it were new. */
@RequiredArgsConstructor
public final class ConnectionRecovery {

    /** Open vSwitch retries its controller every 8 s, and ONOS then needs a round of probes to find the links. */
    private static final long TOPOLOGY_WAIT_MILLIS = 20_000;

    private final EngineContext context;
    private final Topology topology;
    private final BindingTable bindings;
    private final PreinstalledFlows preinstalled;
    private final PermitIssuer permits;
    private final Pipeline pipeline;
    private final ConnectionTable table;
    private final PathPlanner planner;
    private final ConnectionManager connectionManager;
    private final long started;

    /** The clients whose flows lead through a firewall. */
    private Set<IpAddress> steered = Set.of();

    /** On a part of the topology, routes would differ from those in the switches, and packets would be lost. */
    public boolean isDue(long now) {
        return isOverdue(now)
                || topology.areAllAcceptedTrunksWorking()
                        && steered.stream().allMatch(planner::hasFirewall)
                        && bindings.all().stream()
                                .allMatch(device -> topology.isConnected(device.station.port.deviceId()));
    }

    /**
     * The same, now that the switches have been asked for their flows. Those through a firewall wait until it has reported. Without one switch's answer, a connection could be forgotten, or a permit would seem to lack flows.
     */
    public boolean isDue(Collection<InstalledFlow> flows, Set<DeviceId> read, long now) {
        steered = flows.stream()
                .filter(flow -> flow.priority == FlowPriority.STEERING.priority)
                .flatMap(flow -> pipeline.connectionOf(flow).stream())
                .filter(connection ->
                        permits.find(context.policy(), connection, now).isPresent())
                .map(connection -> connection.source)
                .collect(Collectors.toSet());
        return isOverdue(now)
                || isDue(now)
                        && topology.switches().stream()
                                .filter(topology::isConnected)
                                .allMatch(read::contains);
    }

    /** Takes the app's flows on all switches. Whatever is not desired afterwards may be removed. */
    public void recover(Collection<InstalledFlow> flows, long now) {
        // Most connections come in both directions. One that a grant or rule allows goes before one of audit mode.
        SetMultimap<FiveTuple, ConnectPoint> inputs = HashMultimap.create();
        flows.forEach(flow -> pipeline.connectionOf(flow)
                .ifPresent(direction -> inputs.put(
                        direction,
                        new ConnectPoint(
                                flow.device,
                                PortNumber.portNumber(flow.match
                                        .get(HeaderField.IN_PORT)
                                        .value
                                        .longValue())))));
        Set<FiveTuple> withDetours = flows.stream()
                .filter(InstalledFlow::usesGroups)
                .flatMap(flow -> pipeline.connectionOf(flow).stream())
                .collect(Collectors.toSet());
        for (boolean onlyIfDecided : List.of(true, false)) {
            inputs.keySet()
                    .forEach(direction -> take(
                            direction, inputs.get(direction), onlyIfDecided, withDetours.contains(direction), now));
        }
        SetMultimap<DeviceId, Long> cookies = HashMultimap.create();
        flows.forEach(flow -> cookies.put(flow.device, flow.cookie));
        preinstalled.adopt(cookies, now);
        // On a cluster, only now is it known which switches can mark.
        connectionManager.reconsider(table.active(), now);
    }

    private boolean isOverdue(long now) {
        return now - started > TOPOLOGY_WAIT_MILLIS;
    }

    private void take(
            FiveTuple connection, Set<ConnectPoint> inputs, boolean onlyIfDecided, boolean longLived, long now) {
        if (table.covering(connection).isPresent()
                || connection.protocol != Protocol.ICMP
                        && table.covering(connection.reverse()).isPresent()) {
            return;
        }
        permits.find(context.policy(), connection, now)
                .filter(permit -> !onlyIfDecided || permit.decision.decidedBy.isPresent())
                .ifPresent(permit -> {
                    ConnectionEntry entry = planner.draft(permit, now);
                    entry.longLived = longLived;
                    // Rules for any client port say nothing of the ports in use, if the service no longer has such
                    // rules.
                    if (connection.sourcePort != FiveTuple.ANY_PORT || entry.pathType.coversAnyPort()) {
                        entry.earlierInputs = inputs;
                        connectionManager.resume(entry, permit, now);
                        entry.earlierInputs = null;
                    }
                });
    }
}
