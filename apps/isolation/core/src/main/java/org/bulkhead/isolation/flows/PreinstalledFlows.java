package org.bulkhead.isolation.flows;

import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.DhcpServers;
import org.bulkhead.isolation.identity.HostLocator;
import org.bulkhead.isolation.pipeline.FrameClass;
import org.bulkhead.isolation.pipeline.PlannedFlow;
import org.bulkhead.isolation.pipeline.QosPlanner;
import org.bulkhead.isolation.routing.Detours;
import org.bulkhead.isolation.routing.SplitTable;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.southbound.api.FlowReconciler;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.SwitchExtensions;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.MeterId;

/**
 * The engine's entry to the flows that are installed ahead of any packet. A change that takes access away is applied
 * at once, and any other within a few ticks. Nothing is installed before {@link #adopt}.
 */
public final class PreinstalledFlows {
    /** Of devices, and of pairs of neighbours. It keeps a large network from holding up packets. */
    private static final int UPDATES_PER_TICK = 200;

    private static final int TREES_PER_TICK = 32;

    public final NeighbourPairs neighbours;
    public final TrackedPermits permits;
    public final CopyCounter copies;
    public final Detours detours;
    public final DistributionFlows distributions;

    private final MakeBeforeBreakTable flows;
    private final TrackingSwitches switches;
    private final LeaseRenewals leases;
    private final QosPlanner qos;
    private final EngineContext context;
    private Map<DeviceId, SwitchExtensions> trackers = Map.of();
    private Map<DeviceId, MeterId> copyMeters = Map.of();
    private boolean adopted;

    public PreinstalledFlows(
            EngineContext context,
            Topology topology,
            BindingTable bindings,
            PolicyEvaluator evaluator,
            PermitIssuer issuer,
            HostLocator locator,
            DhcpServers dhcpServers,
            QosPlanner qos,
            FlowReconciler reconciler,
            ApplicationId app,
            DistributionFlows.ReceiverFinder receivers,
            Repository<FrameClass> distributed,
            SplitTable splits) {
        this.context = context;
        flows = new MakeBeforeBreakTable(app, reconciler, topology);
        switches = new TrackingSwitches(flows);
        detours = new Detours(topology);
        neighbours = new NeighbourPairs(context, topology, detours, bindings, evaluator, flows);
        permits = new TrackedPermits(
                context,
                topology,
                detours,
                splits,
                bindings,
                evaluator,
                issuer,
                locator,
                qos,
                flows,
                switches,
                neighbours);
        leases = new LeaseRenewals(context, topology, detours, bindings, evaluator, dhcpServers, flows, neighbours);
        copies = new CopyCounter(PlannedFlow.copyCookie(app));
        distributions = new DistributionFlows(context, topology, flows, receivers, distributed);
        this.qos = qos;
    }

    public boolean isAdopted() {
        return adopted;
    }

    /** Takes the cookies of the flows that an earlier run left on each switch. Those still needed stay in place. */
    public void adopt(SetMultimap<DeviceId, Long> cookies, long now) {
        adopted = true;
        copies.adopt(cookies);
        flows.adopt(cookies, () -> {
            updateSwitches(now);
            onPolicyChanged(now);
        });
    }

    /** The switches whose drivers can express tracking. Empty leaves everything to the exact pipeline. */
    public void setTrackers(Map<DeviceId, SwitchExtensions> offered) {
        Sets.difference(offered.keySet(), trackers.keySet()).forEach(copies::restart);
        trackers = offered;
    }

    public void setCopyMeters(Map<DeviceId, MeterId> meters) {
        copyMeters = meters;
    }

    public void onGrantChanged(Grant grant, long now) {
        if (adopted) {
            permits.updateService(grant.binding, grant.service, now);
            neighbours.update(UPDATES_PER_TICK, now);
            if (context.policy()
                    .service(grant.service)
                    .filter(NetworkService::isStream)
                    .isPresent()) {
                distributions.invalidateAll();
                distributions.update(Integer.MAX_VALUE, now);
            }
        }
    }

    public void onBindingChanged(String binding, long now) {
        neighbours.invalidate(binding);
        permits.invalidate(binding);
        leases.invalidate(binding);
        distributions.invalidateAll();
        update(Integer.MAX_VALUE, now);
    }

    public void onPolicyChanged(long now) {
        onTopologyChanged();
        update(Integer.MAX_VALUE, now);
        if (adopted) {
            distributions.update(Integer.MAX_VALUE, now);
        }
    }

    public void onTopologyChanged() {
        neighbours.invalidateAll();
        permits.invalidateAll();
        leases.invalidateAll();
        distributions.invalidateAll();
    }

    /** For a change of the QoS markings, or of the splits. */
    public void replanPermits() {
        permits.invalidateAll();
    }

    public void onReports(DeviceId device, List<FlowStats> reports, long now) {
        flows.onReports(device, reports, now);
        copies.onReports(device, reports);
    }

    /** Returns whether the switches that have their extensions have changed, and markings with them. */
    public boolean tick(long now) {
        flows.retry(now);
        flows.advance(now);
        boolean changed = adopted && updateSwitches(now);
        update(UPDATES_PER_TICK, now);
        if (adopted) {
            distributions.update(TREES_PER_TICK, now);
        }
        return changed;
    }

    public boolean takesFramesFrom(ConnectPoint trunk) {
        return flows.flowsOn(trunk.deviceId()).keySet().stream()
                .anyMatch(flow -> flow.input().equals(Optional.of(trunk)));
    }

    /** Call about once a second. */
    public void sweep(long now) {
        if (adopted) {
            distributions.removeIdle(now);
        }
    }

    private boolean updateSwitches(long now) {
        boolean changed = switches.update(trackers, copyMeters, now);
        if (changed) {
            qos.setExtensions(switches.confirmed());
            permits.invalidateAll();
        }
        return changed;
    }

    private void update(int limit, long now) {
        if (adopted) {
            permits.update(limit, now);
            leases.update(limit, now);
            neighbours.update(limit, now);
        }
    }
}
