package org.bulkhead.isolation.engine;

import java.util.function.Supplier;
import org.bulkhead.isolation.access.DenialLog;
import org.bulkhead.isolation.access.GrantTable;
import org.bulkhead.isolation.access.IdempotencyKeys;
import org.bulkhead.isolation.access.ObservationTable;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.access.QuarantineTable;
import org.bulkhead.isolation.access.StandingRuleDevices;
import org.bulkhead.isolation.connection.BypassManager;
import org.bulkhead.isolation.connection.ConnectionDetours;
import org.bulkhead.isolation.connection.ConnectionManager;
import org.bulkhead.isolation.connection.ConnectionRecovery;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.connection.IdleDetector;
import org.bulkhead.isolation.connection.PathPlanner;
import org.bulkhead.isolation.connection.ProactiveInstaller;
import org.bulkhead.isolation.connection.TrackedConnectionTable;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.PreinstalledFlows;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.DhcpServers;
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
import org.bulkhead.southbound.api.FlowReconciler;

/** Builds the parts of an engine, and connects them. */
final class EngineParts {
    final EngineCommands commands;
    final EngineQueries queries;
    final PolicyApplier policyApplier;
    final BypassManager bypasses;
    final ConnectionRecovery recovery;
    final DeliveryChecker deliveries;

    final Topology topology = new Topology();
    final ConnectionTable table = new ConnectionTable();
    final QosPlanner qos = new QosPlanner(topology);
    final EngineContext context;
    final FlowReconciler reconciler;
    final BindingTable bindings;
    final SourceGuard sourceGuard;
    final TrunkAdmission links;
    final IdempotencyKeys keys;
    final ObservationTable observations;
    final DenialLog denials;
    final IdleDetector idleDetector;
    final ConnectionManager connectionManager;
    final ProactiveInstaller proactive;
    final FirewallTable firewalls;
    final HostLocator locator;
    final GrantTable grants;
    final QuarantineTable quarantines;
    final StandingRuleDevices holders;
    final PolicyEvaluator evaluator;
    final PathPlanner planner;
    final FrameDispatcher dispatcher;
    final PermitIssuer permits;
    final PreinstalledFlows preinstalled;
    final TrackedConnectionTable tracked;

    EngineParts(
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
        permits = new PermitIssuer(context, bindings, evaluator);
        keys = new IdempotencyKeys(stored.idempotencyKeys, grants);
        observations = new ObservationTable(stored.observations);
        denials = new DenialLog(context, evaluator);
        sourceGuard = new SourceGuard(context, topology, bindings, new BindingUsage(grants, evaluator, table), ids);

        DhcpServers dhcpServers = new DhcpServers(context, stored.dhcpServers);
        preinstalled = new PreinstalledFlows(
                context, topology, bindings, evaluator, permits, locator, dhcpServers, qos, reconciler, pipeline.app());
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
                idleDetector,
                preinstalled.neighbours,
                new ConnectionDetours(preinstalled.detours, planner, reconciler));
        tracked =
                new TrackedConnectionTable(context, topology, preinstalled.permits, table, planner, connectionManager);
        proactive =
                new ProactiveInstaller(context, bindings, grants, permits, table, planner, connectionManager, locator);
        bypasses = new BypassManager(firewalls, table, planner, connectionManager);
        recovery = new ConnectionRecovery(
                context, topology, bindings, preinstalled, permits, pipeline, table, planner, connectionManager, now);

        NeighbourProxy neighbours = new NeighbourProxy(context, bindings, evaluator, table, locator, denials);
        dispatcher = newDispatcher(dhcpServers, neighbours);
        deliveries = new DeliveryChecker(context, topology, firewalls, bindings, evaluator, table, permits, neighbours);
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
                preinstalled,
                ids);
        queries = newQueries();
        policyApplier = newPolicyApplier(stored);
    }

    private void bindingChanged(String binding, long now) {
        if (bindings.find(binding).isEmpty()) {
            commands.endGrantsOf(binding, now);
            denials.forget(binding);
        }
        connectionManager.reconsider(table.of(binding), now);
        proactive.checkLater(binding);
        preinstalled.onBindingChanged(binding, now);
    }

    private FrameDispatcher newDispatcher(DhcpServers dhcpServers, NeighbourProxy neighbours) {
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
                        new PortalRedirect(context),
                        permits,
                        tracked),
                neighbours,
                new RouterDiscoveryRelay(context, topology, bindings, evaluator),
                new DhcpRelay(context, sourceGuard, locator, dhcpServers),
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
                dispatcher,
                permits,
                preinstalled.permits,
                tracked,
                preinstalled.copies);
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
                commands,
                preinstalled,
                tracked);
    }
}
