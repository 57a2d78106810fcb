package org.bulkhead.isolation.flows;

import com.google.common.collect.SetMultimap;
import java.util.List;
import java.util.Map;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.HostLocator;
import org.bulkhead.isolation.pipeline.QosPlanner;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.southbound.api.Conntrack;
import org.bulkhead.southbound.api.FlowReconciler;
import org.bulkhead.southbound.api.FlowStats;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;

/**
 * The engine's entry to the flows that are installed ahead of any packet. A change that takes access away is applied
 * at once, and any other within a few ticks. Nothing is installed before {@link #adopt}.
 */
public final class PreinstalledFlows {
    /** Of devices, and of pairs of neighbours. It keeps a large network from holding up packets. */
    private static final int UPDATES_PER_TICK = 200;

    public final NeighbourPairs neighbours;
    public final TrackedPermits permits;

    private final SharedFlowTable flows;
    private final TrackingSwitches switches;
    private Map<DeviceId, Conntrack> trackers = Map.of();
    private boolean adopted;

    public PreinstalledFlows(
            EngineContext context,
            Topology topology,
            BindingTable bindings,
            PolicyEvaluator evaluator,
            PermitIssuer issuer,
            HostLocator locator,
            QosPlanner qos,
            FlowReconciler reconciler,
            ApplicationId app) {
        flows = new SharedFlowTable(app, reconciler, topology);
        switches = new TrackingSwitches(flows);
        neighbours = new NeighbourPairs(context, topology, bindings, evaluator, flows);
        permits = new TrackedPermits(
                context, topology, bindings, evaluator, issuer, locator, qos, flows, switches, neighbours);
    }

    /** Takes the cookies of the flows that an earlier run left on each switch. Those still needed stay in place. */
    public void adopt(SetMultimap<DeviceId, Long> cookies, long now) {
        adopted = true;
        flows.adopt(cookies, () -> {
            switches.update(trackers, now);
            onPolicyChanged(now);
        });
    }

    /** The switches whose drivers can express tracking. Empty leaves everything to the exact pipeline. */
    public void setTrackers(Map<DeviceId, Conntrack> offered) {
        trackers = offered;
    }

    public void onGrantsChanged(String binding, long now) {
        if (adopted) {
            permits.updateClient(binding, now);
        }
    }

    public void onBindingChanged(String binding, long now) {
        neighbours.invalidate(binding);
        permits.invalidate(binding);
        update(Integer.MAX_VALUE, now);
    }

    public void onPolicyChanged(long now) {
        onTopologyChanged();
        update(Integer.MAX_VALUE, now);
    }

    public void onTopologyChanged() {
        neighbours.invalidateAll();
        permits.invalidateAll();
    }

    public void onReports(DeviceId device, List<FlowStats> reports, long now) {
        flows.onReports(device, reports, now);
    }

    public void tick(long now) {
        flows.retry(now);
        if (adopted && switches.update(trackers, now)) {
            permits.invalidateAll();
        }
        update(UPDATES_PER_TICK, now);
    }

    private void update(int limit, long now) {
        if (adopted) {
            permits.update(limit, now);
            neighbours.update(limit, now);
        }
    }
}
