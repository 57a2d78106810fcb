package org.bulkhead.isolation.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.BlockedAttempt;
import org.bulkhead.isolation.model.Grant;
import org.bulkhead.isolation.model.LiveConnection;
import org.bulkhead.isolation.model.Observation;
import org.bulkhead.isolation.model.PolicyChange;
import org.bulkhead.isolation.model.PolicyImpact;
import org.bulkhead.isolation.model.Quarantine;
import org.bulkhead.isolation.model.Station;
import org.bulkhead.isolation.model.Status;
import org.bulkhead.isolation.model.Trace;
import org.bulkhead.isolation.model.TrunkState;
import org.bulkhead.isolation.policy.Policy;
import org.onlab.packet.IpAddress;
import org.onosproject.net.DeviceId;

/** Looks into the engine. Every result is an immutable copy, which may leave the engine's thread. */
public final class Queries {
    private final Parts parts;
    private final Planner planner;
    private final Paths paths;
    private final Denials denials;
    private final Dispatcher dispatcher;

    Queries(Parts parts, Planner planner, Paths paths, Denials denials, Dispatcher dispatcher) {
        this.parts = parts;
        this.planner = planner;
        this.paths = paths;
        this.denials = denials;
        this.dispatcher = dispatcher;
    }

    public List<Grant> grants() {
        return parts.grants.all();
    }

    public Optional<Grant> findGrant(String id) {
        return parts.grants.find(id);
    }

    public List<Grant> grantsOf(String binding) {
        return parts.grants.of(binding);
    }

    public List<Binding> bindings() {
        return parts.bindings.all();
    }

    public Optional<Binding> findBinding(String id) {
        return parts.bindings.find(id);
    }

    public Optional<Binding> holderOf(IpAddress address) {
        return parts.bindings.holderOf(address);
    }

    public Map<IpAddress, Station> whereabouts() {
        Map<IpAddress, Station> stations = new HashMap<>();
        bindings().forEach(binding -> binding.addresses().forEach(address -> stations.put(address, binding.station)));
        return stations;
    }

    public List<LiveConnection> connections() {
        return live(parts.connections.active(), any -> true);
    }

    public List<LiveConnection> connectionsOf(String binding) {
        return live(parts.connections.of(binding), tracked -> tracked.client.equals(binding));
    }

    public List<BlockedAttempt> blockedAttemptsOf(String binding) {
        return denials.of(binding);
    }

    public List<Quarantine> quarantines() {
        return parts.quarantines.all();
    }

    public List<Observation> observations() {
        return parts.observations.all();
    }

    public Trace trace(Connection connection, long now) {
        return planner.trace(connection, now);
    }

    public PolicyChange effectOf(Policy candidate, PolicyImpact impact, List<String> warnings, long now) {
        return new PolicyPlan(parts, candidate, impact, now).describe(planner, warnings, now);
    }

    public List<TrunkState> trunks() {
        return parts.links.all();
    }

    public Status status(long shedPackets, List<String> outsideWarnings, long now) {
        Map<String, Long> counts = new LinkedHashMap<>();
        counts.put("bindings", (long) parts.bindings.size());
        counts.put("grants", (long) parts.grants.size());
        counts.put("connections", (long) parts.connections.activeCount());
        counts.put("denials", denials.count());
        counts.put("refusals", paths.refusals());
        counts.put("malformedFrames", dispatcher.malformed());
        counts.put("shedPackets", shedPackets + paths.shed());
        List<Status.Table> tables = parts.fabric.switches().stream()
                .sorted(Comparator.comparing(DeviceId::toString))
                .map(device -> table(device, now))
                .collect(Collectors.toList());
        List<String> warnings = new ArrayList<>(outsideWarnings);
        if (!parts.context.policy().auditMode.isEmpty()) {
            warnings.add("audit mode is on, so nothing is denied to the sources in the policy's auditMode");
        }
        warnings.addAll(parts.links.warnings());
        if (parts.observations.missed() > 0) {
            warnings.add(
                    "the record of audit mode is full, and has missed " + parts.observations.missed() + " connections");
        }
        return new Status(
                counts,
                parts.context.settings().toMap(),
                parts.context.settings().options(),
                tables,
                warnings);
    }

    private Status.Table table(DeviceId device, long now) {
        int capacity = parts.installer.capacity(device, now);
        return new Status.Table(
                device,
                parts.fabric.isConnected(device),
                parts.installer.count(device),
                capacity == Integer.MAX_VALUE ? OptionalInt.empty() : OptionalInt.of(capacity));
    }

    private static List<LiveConnection> live(List<Tracked> connections, Predicate<Tracked> wanted) {
        return connections.stream()
                .filter(tracked -> tracked.state == Tracked.State.LIVE && wanted.test(tracked))
                .map(Tracked::snapshot)
                .collect(Collectors.toList());
    }
}
