package org.bulkhead.isolation.engine;

import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.bulkhead.isolation.access.DenialLog;
import org.bulkhead.isolation.access.GrantTable;
import org.bulkhead.isolation.access.IdempotencyKeys;
import org.bulkhead.isolation.access.ObservationTable;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.access.QuarantineTable;
import org.bulkhead.isolation.access.StandingRuleDevices;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.connection.BypassManager;
import org.bulkhead.isolation.connection.ConnectionManager;
import org.bulkhead.isolation.connection.ConnectionRecovery;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.connection.IdleDetector;
import org.bulkhead.isolation.connection.PathPlanner;
import org.bulkhead.isolation.connection.ProactiveInstaller;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.HostLocator;
import org.bulkhead.isolation.identity.SourceGuard;
import org.bulkhead.isolation.packet.DhcpRelay;
import org.bulkhead.isolation.packet.FragmentForwarder;
import org.bulkhead.isolation.packet.FrameDispatcher;
import org.bulkhead.isolation.packet.NeighbourProxy;
import org.bulkhead.isolation.packet.PacketForwarder;
import org.bulkhead.isolation.packet.PortalRedirect;
import org.bulkhead.isolation.packet.RouterDiscoveryRelay;
import org.bulkhead.isolation.pipeline.Pipeline;
import org.bulkhead.isolation.pipeline.QosPlanner;
import org.bulkhead.isolation.routing.FirewallTable;
import org.bulkhead.isolation.routing.RouteSelector;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.isolation.routing.TrunkAdmission;
import org.bulkhead.isolation.verify.DeliveryChecker;
import org.bulkhead.net.api.Frame;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.southbound.api.FlowReconciler;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.SwitchProfile;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.MeterId;

/**
 * All of isolation's decisions, behind the events that prompt them. It holds no ONOS service, starts no thread and
 * reads no clock. One thread at a time calls it, and flushes the reconciler afterwards.
 */
public final class IsolationEngine {
    private static final long SWEEP_MILLIS = 1_000;
    private static final long HOUSEKEEPING_MILLIS = 60_000;

    public final EngineCommands commands;
    public final EngineQueries queries;
    public final PolicyApplier policyApplier;
    public final BypassManager bypasses;
    public final ConnectionRecovery recovery;
    public final DeliveryChecker deliveries;

    private final Topology topology = new Topology();
    private final ConnectionTable table = new ConnectionTable();
    private final QosPlanner qos = new QosPlanner(topology);
    private final EngineContext context;
    private final FlowReconciler reconciler;
    private final BindingTable bindings;
    private final SourceGuard sourceGuard;
    private final TrunkAdmission links;
    private final IdempotencyKeys keys;
    private final ObservationTable observations;
    private final DenialLog denials;
    private final IdleDetector idleDetector;
    private final ConnectionManager connectionManager;
    private final ProactiveInstaller proactive;
    private final FirewallTable firewalls;
    private final HostLocator locator;
    private final GrantTable grants;
    private final QuarantineTable quarantines;
    private final StandingRuleDevices holders;
    private final PolicyEvaluator evaluator;
    private final PathPlanner planner;
    private final FrameDispatcher dispatcher;
    private long nextSweep;
    private long nextHousekeeping;

    public IsolationEngine(
            EngineContext context,
            Repositories stored,
            FlowReconciler reconciler,
            RouteSelector selector,
            Pipeline pipeline,
            Supplier<String> ids,
            long now) {
        this.context = context;
        this.reconciler = reconciler;
        bindings = new BindingTable(context, stored.bindings, this::bindingChanged, now);
        links = new TrunkAdmission(context, topology, bindings::hasAddressesOn, stored.trunks);
        firewalls = new FirewallTable();
        locator = new HostLocator(context, topology, bindings);

        grants = new GrantTable(stored.grants);
        quarantines = new QuarantineTable(stored.quarantines);
        holders = new StandingRuleDevices(bindings, stored.ruleHolders.load());
        evaluator = new PolicyEvaluator(bindings, grants, quarantines, holders);
        PermitIssuer permits = new PermitIssuer(bindings, evaluator);
        keys = new IdempotencyKeys(stored.idempotencyKeys, grants);
        observations = new ObservationTable(stored.observations);
        denials = new DenialLog(context, evaluator);
        sourceGuard = new SourceGuard(context, topology, bindings, new BindingUsage(grants, evaluator, table), ids);

        planner = new PathPlanner(context, topology, bindings, firewalls, table, reconciler, selector, qos, pipeline);
        idleDetector = new IdleDetector(context, table);
        connectionManager = new ConnectionManager(
                context,
                bindings,
                permits,
                observations,
                firewalls,
                table,
                reconciler,
                pipeline,
                planner,
                idleDetector);
        proactive =
                new ProactiveInstaller(context, bindings, grants, permits, table, planner, connectionManager, locator);
        bypasses = new BypassManager(firewalls, table, planner, connectionManager);
        recovery = new ConnectionRecovery(context, permits, pipeline, table, planner, connectionManager);

        dispatcher = newDispatcher(stored);

        deliveries = new DeliveryChecker(context, topology, firewalls, bindings, evaluator, table);
        commands = new EngineCommands(
                context,
                bindings,
                grants,
                keys,
                quarantines,
                observations,
                links,
                table,
                connectionManager,
                proactive,
                ids);
        queries = newQueries();
        policyApplier = newPolicyApplier(stored);
        policyApplier.recover(now);
    }

    public void configure(IsolationSettings settings) {
        context.setSettings(settings);
        idleDetector.reschedule();
        reconciler.setCapacity(settings.tableCapacity == 0 ? Integer.MAX_VALUE : settings.tableCapacity);
    }

    public void onFrame(ConnectPoint port, Frame frame, long now) {
        dispatcher.onFrame(port, frame, now);
    }

    public void onSwitch(DeviceId device, boolean connected, long now) {
        if (topology.setSwitch(device, connected, now)) {
            reconciler.setConnected(device, connected);
            connectionManager.rerouteBroken(now);
        }
    }

    public void onPort(ConnectPoint port, boolean up, long now) {
        if (topology.setPort(port, up, now)) {
            if (!up) {
                bindings.portWentDown(port, now);
            }
            if (topology.isTrunk(port, now)) {
                connectionManager.rerouteBroken(now);
            }
        }
    }

    public void onPortSpeed(ConnectPoint port, long kbps) {
        qos.setSpeed(port, kbps);
    }

    /** What has been measured of the switches, and the meter that each has for a class. */
    public void onSwitchProfiles(
            Map<DeviceId, SwitchProfile> profiles, Table<String, DeviceId, MeterId> meters, long now) {
        for (DeviceId device : Sets.union(topology.switches(), profiles.keySet())) {
            reconciler.setMeasuredCapacity(device, profiles.getOrDefault(device, SwitchProfile.UNPROBED).tableCapacity);
        }
        qos.setSwitches(profiles, meters);
        connectionManager.reconsider(table.active(), now);
    }

    public void onLink(ConnectPoint from, ConnectPoint to, boolean present, long now) {
        if (present && !topology.mayBeTrunk(to)) {
            String message = "a link from " + from + " is ignored, since the port is not one of the policy's trunks";
            context.audit(new AuditEvent(
                    AuditEvent.Stream.ALERTS, "spoofing", new Actor("a link probe", to.toString()), message));
        }
        if (topology.setLink(from, to, present, now)) {
            links.onDiscovered(to, now);
            connectionManager.rerouteBroken(now);
        }
    }

    public void onReports(List<FlowStats> reports, long now) {
        connectionManager.onReports(reports, now);
    }

    /** Call at least ten times a second. */
    public void tick(long now) {
        commands.expireGrants(now);
        sourceGuard.tick(now);
        dispatcher.tick(now);
        connectionManager.tick(now);
        table.expireDormant(now);
        reconciler.tick(now);
        if (now >= nextSweep) {
            nextSweep = now + SWEEP_MILLIS;
            proactive.sweep(now);
        }
        if (now >= nextHousekeeping) {
            nextHousekeeping = now + HOUSEKEEPING_MILLIS;
            observations.saveCounts();
            keys.forgetOld(now);
            sourceGuard.expireBindings(now);
        }
    }

    /** Saves what is otherwise saved only now and then. */
    public void stop() {
        observations.saveCounts();
    }

    private void bindingChanged(String binding, long now) {
        if (bindings.find(binding).isEmpty()) {
            commands.endGrantsOf(binding, now);
            denials.forget(binding);
        }
        connectionManager.reconsider(table.of(binding), now);
        proactive.checkLater(binding);
    }

    private FrameDispatcher newDispatcher(Repositories stored) {
        return new FrameDispatcher(
                context,
                topology,
                firewalls,
                sourceGuard,
                denials,
                locator,
                new PacketForwarder(
                        context,
                        bindings,
                        evaluator,
                        observations,
                        table,
                        planner,
                        connectionManager,
                        locator,
                        denials,
                        new PortalRedirect(context)),
                new NeighbourProxy(context, bindings, evaluator, table, locator, denials),
                new RouterDiscoveryRelay(context, topology, bindings, evaluator),
                new DhcpRelay(context, sourceGuard, locator, stored.dhcpServers),
                new FragmentForwarder(context, bindings, table, connectionManager));
    }

    private EngineQueries newQueries() {
        return new EngineQueries(
                context,
                topology,
                bindings,
                grants,
                quarantines,
                observations,
                links,
                evaluator,
                table,
                reconciler,
                qos,
                planner,
                connectionManager,
                denials,
                dispatcher);
    }

    private PolicyApplier newPolicyApplier(Repositories stored) {
        return new PolicyApplier(
                context,
                stored,
                topology,
                links,
                bindings,
                sourceGuard,
                grants,
                quarantines,
                holders,
                table,
                qos,
                planner,
                connectionManager,
                proactive,
                new OutageWarnings(context, topology, bindings, observations),
                commands);
    }
}
