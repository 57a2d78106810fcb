package org.bulkhead.isolation.engine;

import java.util.function.Supplier;
import org.bulkhead.isolation.access.DenialLog;
import org.bulkhead.isolation.access.DnsAnswerTable;
import org.bulkhead.isolation.access.FrameObservationTable;
import org.bulkhead.isolation.access.GrantTable;
import org.bulkhead.isolation.access.GrantUsage;
import org.bulkhead.isolation.access.IdempotencyKeys;
import org.bulkhead.isolation.access.ObservationTable;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.access.QuarantineTable;
import org.bulkhead.isolation.access.RelatedConnectionTable;
import org.bulkhead.isolation.access.StandingRuleDevices;
import org.bulkhead.isolation.connection.BypassManager;
import org.bulkhead.isolation.connection.ConnectionDetours;
import org.bulkhead.isolation.connection.ConnectionManager;
import org.bulkhead.isolation.connection.ConnectionMover;
import org.bulkhead.isolation.connection.ConnectionRates;
import org.bulkhead.isolation.connection.ConnectionRecovery;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.connection.IdleDetector;
import org.bulkhead.isolation.connection.PathPlanner;
import org.bulkhead.isolation.connection.ProactiveInstaller;
import org.bulkhead.isolation.connection.TrackedConnectionTable;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.PreinstalledFlows;
import org.bulkhead.isolation.helper.ConnectionHelpers;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.DhcpServers;
import org.bulkhead.isolation.identity.HostLocator;
import org.bulkhead.isolation.identity.SourceGuard;
import org.bulkhead.isolation.multicast.DiscoveryProxy;
import org.bulkhead.isolation.multicast.DistributionPolicy;
import org.bulkhead.isolation.multicast.ExpectedReplies;
import org.bulkhead.isolation.multicast.FrameRelay;
import org.bulkhead.isolation.multicast.GroupMemberTable;
import org.bulkhead.isolation.multicast.LinkForwarder;
import org.bulkhead.isolation.multicast.MulticastSnooper;
import org.bulkhead.isolation.packet.Dhcp6Relay;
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
import org.bulkhead.isolation.routing.LinkSettings;
import org.bulkhead.isolation.routing.RouteSelector;
import org.bulkhead.isolation.routing.SplitTable;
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
    final ConnectionTable table;
    private final GrantUsage usage;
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
    final ConnectionHelpers helpers;
    final FrameRelay relay;
    final LinkSettings linkSettings;
    final ConnectionRates rates;
    final ConnectionMover mover;
    final EngineRouting routing;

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
        linkSettings = new LinkSettings(context, topology, stored.linkSettings);
        SplitTable splits = new SplitTable(topology, stored.splits);
        firewalls = new FirewallTable();
        locator = new HostLocator(context, topology, bindings);

        grants = new GrantTable(stored.grants);
        usage = new GrantUsage(context, grants);
        table = new ConnectionTable(usage::note);
        quarantines = new QuarantineTable(stored.quarantines);
        holders = new StandingRuleDevices(bindings, stored.ruleHolders.load());
        RelatedConnectionTable related = new RelatedConnectionTable(stored.relatedConnections, now);
        DnsAnswerTable answers = new DnsAnswerTable(stored.dnsAnswers);
        evaluator = new PolicyEvaluator(bindings, grants, quarantines, holders, related, answers);
        permits = new PermitIssuer(context, bindings, evaluator);
        keys = new IdempotencyKeys(stored.idempotencyKeys, grants);
        observations = new ObservationTable(stored.observations, new FrameObservationTable(stored.frameObservations));
        denials = new DenialLog(context, evaluator);
        sourceGuard = new SourceGuard(
                context, topology, bindings, new BindingUsage(grants, evaluator, table, this::lastTracked), ids);

        DhcpServers dhcpServers = new DhcpServers(context, stored.dhcpServers);
        GroupMemberTable members = new GroupMemberTable(stored.groupMembers, now);
        DistributionPolicy distribution =
                new DistributionPolicy(context, topology, firewalls, bindings, evaluator, members);
        preinstalled = new PreinstalledFlows(
                context,
                topology,
                bindings,
                evaluator,
                permits,
                locator,
                dhcpServers,
                qos,
                reconciler,
                pipeline.app(),
                distribution,
                stored.distributions,
                splits);
        planner = new PathPlanner(
                context, topology, bindings, firewalls, table, reconciler, selector, splits, qos, pipeline);
        idleDetector = new IdleDetector(context, table);
        connectionManager = newConnectionManager(pipeline);
        tracked =
                new TrackedConnectionTable(context, topology, preinstalled.permits, table, planner, connectionManager);
        proactive = new ProactiveInstaller(
                context, bindings, grants, permits, table, planner, connectionManager, locator, preinstalled);
        rates = new ConnectionRates(idleDetector);
        mover = new ConnectionMover(topology, table, planner, connectionManager, reconciler);
        routing = new EngineRouting(context, topology, linkSettings, splits, preinstalled, rates, mover);
        bypasses = new BypassManager(firewalls, table, planner, connectionManager);
        recovery = new ConnectionRecovery(
                context, topology, bindings, preinstalled, permits, pipeline, table, planner, connectionManager, now);

        helpers = new ConnectionHelpers(context, bindings, evaluator, related, answers, table, connectionManager);
        relay = new FrameRelay(context);
        NeighbourProxy neighbours = new NeighbourProxy(
                context, bindings, evaluator, table, locator, denials, helpers, preinstalled.neighbours);
        dispatcher = newDispatcher(dhcpServers, neighbours, members, distribution);
        deliveries = new DeliveryChecker(
                context, topology, firewalls, bindings, evaluator, table, permits, neighbours, distribution);
        commands = newCommands(ids);
        queries = newQueries();
        policyApplier = newPolicyApplier(stored);
    }

    private void bindingChanged(String binding, long now) {
        if (bindings.find(binding).isEmpty()) {
            commands.endGrantsOf(binding, now);
            denials.forget(binding);
        }
        // A router is also on the way of connections that do not end at it.
        boolean routes = bindings.find(binding)
                .flatMap(device -> context.policy().routerAt(device.station))
                .isPresent();
        connectionManager.reconsider(routes ? table.all() : table.of(binding), now);
        proactive.checkLater(binding);
        preinstalled.onBindingChanged(binding, now);
    }

    private long lastTracked(String binding) {
        return preinstalled.permits.lastActive(binding);
    }

    private ConnectionManager newConnectionManager(Pipeline pipeline) {
        return new ConnectionManager(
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
    }

    private EngineCommands newCommands(Supplier<String> ids) {
        return new EngineCommands(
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
                usage,
                ids);
    }

    private FrameDispatcher newDispatcher(
            DhcpServers dhcpServers,
            NeighbourProxy neighbours,
            GroupMemberTable members,
            DistributionPolicy distribution) {
        ExpectedReplies replies = new ExpectedReplies(context);
        LinkForwarder link = new LinkForwarder(
                context,
                bindings,
                distribution,
                preinstalled.distributions,
                new MulticastSnooper(context, bindings, evaluator, members, preinstalled.distributions, observations),
                new DiscoveryProxy(context, bindings, evaluator, distribution, replies, relay, observations),
                replies,
                relay,
                observations,
                denials);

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
                        tracked,
                        helpers),
                neighbours,
                new RouterDiscoveryRelay(context, topology, bindings, evaluator),
                new DhcpRelay(context, bindings, sourceGuard, locator, dhcpServers),
                new Dhcp6Relay(context, sourceGuard, replies),
                new FragmentForwarder(context, bindings, table, connectionManager),
                replies,
                link);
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
                preinstalled.copies,
                relay);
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
                evaluator,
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
