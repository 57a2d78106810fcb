package org.bulkhead.isolation.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.DenialLog;
import org.bulkhead.isolation.access.GrantTable;
import org.bulkhead.isolation.access.ObservationTable;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.access.QuarantineTable;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.BlockedAttempt;
import org.bulkhead.isolation.api.ConnectionTrace;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.FrameObservation;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationSettings.PipelineType;
import org.bulkhead.isolation.api.IsolationStatus;
import org.bulkhead.isolation.api.LiveConnection;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.isolation.api.Quarantine;
import org.bulkhead.isolation.api.TrunkState;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.connection.ConnectionEntry;
import org.bulkhead.isolation.connection.ConnectionManager;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.connection.PathPlan;
import org.bulkhead.isolation.connection.PathPlanner;
import org.bulkhead.isolation.connection.TrackedConnectionTable;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.CopyCounter;
import org.bulkhead.isolation.flows.TrackedPermit;
import org.bulkhead.isolation.flows.TrackedPermits;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.multicast.FrameRelay;
import org.bulkhead.isolation.packet.FrameDispatcher;
import org.bulkhead.isolation.pipeline.QosPlanner;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.isolation.routing.TrunkAdmission;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.southbound.api.FlowReconciler;
import org.onlab.packet.IpAddress;
import org.onosproject.net.DeviceId;

/** Reads the engine's state. Every result is an immutable copy, which may leave the engine's thread. */
@RequiredArgsConstructor
public final class EngineQueries {

    private final EngineContext context;
    private final Topology topology;
    private final BindingTable bindings;
    private final GrantTable grants;
    private final QuarantineTable quarantines;
    private final ObservationTable observations;
    private final TrunkAdmission links;
    private final PolicyEvaluator evaluator;
    private final ConnectionTable table;
    private final FlowReconciler reconciler;
    private final QosPlanner qos;
    private final PathPlanner planner;
    private final ConnectionManager connectionManager;
    private final DenialLog denials;
    private final FrameDispatcher dispatcher;
    private final PermitIssuer permits;
    private final TrackedPermits trackedPermits;
    private final TrackedConnectionTable tracked;
    private final CopyCounter copies;
    private final FrameRelay relay;

    public List<Grant> grants() {
        return grants.all();
    }

    public Optional<Grant> findGrant(String id) {
        return grants.find(id);
    }

    public List<Grant> grantsOf(String binding) {
        return grants.of(binding);
    }

    /** Tells, on the engine's thread, whether the switches have answered for the flows of a grant. */
    public BooleanSupplier settlementOf(Grant grant) {
        return trackedPermits.settlementOf(grant);
    }

    public List<Binding> bindings() {
        return bindings.all();
    }

    public Optional<Binding> findBinding(String id) {
        return bindings.find(id);
    }

    public Optional<Binding> holderOf(IpAddress address) {
        return bindings.holderOf(address);
    }

    public List<LiveConnection> connections() {
        return Stream.concat(live(table.active(), any -> true), tracked.all().stream())
                .collect(Collectors.toList());
    }

    public List<LiveConnection> connectionsOf(String binding) {
        return Stream.concat(
                        live(table.of(binding), entry -> entry.client.equals(binding)), tracked.of(binding).stream())
                .collect(Collectors.toList());
    }

    public List<BlockedAttempt> blockedAttemptsOf(String binding) {
        return denials.of(binding);
    }

    public List<Quarantine> quarantines() {
        return quarantines.all();
    }

    public List<Observation> observations() {
        return observations.all();
    }

    public List<FrameObservation> frameObservations() {
        return observations.frames.all();
    }

    /** Uses the planner that places flows, and places none. */
    public ConnectionTrace trace(FiveTuple connection, long now) {
        Policy policy = context.policy();
        Decision decision = evaluator.evaluate(policy, connection, now);
        if (!decision.allows()) {
            Optional<String> withheld =
                    evaluator.withheldRule(policy, connection.source, policy.servicesFor(connection));
            return new ConnectionTrace(
                    connection,
                    decision,
                    Optional.empty(),
                    Optional.empty(),
                    List.of(),
                    withheld.map(List::of).orElse(List.of()));
        }
        Optional<TrackedPermit> inPlace = trackedPermits
                .find(connection)
                .filter(any -> table.find(connection)
                        .filter(entry -> !entry.isDormant())
                        .isEmpty());
        if (inPlace.isPresent()) {
            return new ConnectionTrace(
                    connection,
                    decision,
                    Optional.empty(),
                    Optional.of(trackedPermits.routeInUse(inPlace.get())),
                    trackedPermits.rulesOf(inPlace.get(), now),
                    qos.warnings(policy, inPlace.get().permit, inPlace.get().route));
        }
        Optional<Binding> client = bindings.deviceFor(policy, connection.source);
        Optional<Binding> server = bindings.deviceFor(policy, connection.destination);
        if (client.isEmpty() || server.isEmpty()) {
            String obstacle =
                    "no device has been heard for " + (client.isEmpty() ? connection.source : connection.destination);
            return new ConnectionTrace(
                    connection, decision, Optional.of(obstacle), Optional.empty(), List.of(), List.of());
        }
        Permit permit = permits.issue(policy, connection, decision, client.get(), server.get());
        PathPlan plan =
                planner.plan(table.covering(connection).orElseGet(() -> planner.draft(permit, now)), permit, now);
        List<String> warnings =
                plan.route().map(route -> qos.warnings(policy, permit, route)).orElse(List.of());
        return new ConnectionTrace(connection, decision, plan.obstacle, plan.route(), plan.rules, warnings);
    }

    public List<TrunkState> trunks() {
        return links.all();
    }

    public IsolationStatus status(long shedPackets, List<String> outsideWarnings, long now) {
        List<IsolationStatus.Table> tables = topology.switches().stream()
                .sorted(Comparator.comparing(DeviceId::toString))
                .map(device -> table(device, now))
                .collect(Collectors.toList());
        List<String> warnings = new ArrayList<>(outsideWarnings);
        if (!context.policy().auditMode.isEmpty()) {
            warnings.add("audit mode is on, so nothing is denied to the sources in the policy's auditMode"
                    + (context.policy().document.enforced == null ? "" : ", except those under enforced"));
        }
        warnings.addAll(links.warnings());
        if (observations.missed() > 0) {
            warnings.add("the record of audit mode is full, and has missed " + observations.missed() + " connections");
        }
        return new IsolationStatus(
                bindings.size(),
                grants.size(),
                table.activeCount() + tracked.count(),
                denials.count(),
                connectionManager.refusals(),
                dispatcher.malformed(),
                shedPackets + connectionManager.shed() + relay.shed(),
                copies.missed(),
                context.settings(),
                tables,
                warnings);
    }

    private IsolationStatus.Table table(DeviceId device, long now) {
        int capacity = reconciler.capacity(device, now);
        return new IsolationStatus.Table(
                device,
                topology.isConnected(device),
                trackedPermits.isTracking(device) ? PipelineType.CONNTRACK : PipelineType.EXACT,
                reconciler.count(device),
                capacity == Integer.MAX_VALUE ? OptionalInt.empty() : OptionalInt.of(capacity));
    }

    private static Stream<LiveConnection> live(List<ConnectionEntry> connections, Predicate<ConnectionEntry> filter) {
        return connections.stream()
                .filter(entry -> entry.state == ConnectionEntry.State.LIVE && filter.test(entry))
                .map(ConnectionEntry::snapshot);
    }
}
