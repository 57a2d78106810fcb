package org.bulkhead.isolation.routing;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.TrunkState;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.runtime.api.ApiException;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/**
 * Decides which discovered links are trunks. Two hosts can forge probes or relay real ones, signed or not, so discovery
 * is believed only while a switch is new. What is accepted then is stored, and any later link needs an operator.
 */
public final class TrunkAdmission {
    /** From a switch's first trunk on. ONOS finds its other links within a few rounds of probes. */
    private static final long NEW_MILLIS = 60_000;

    private static final int MAX_WARNINGS = 20;
    private static final Comparator<ConnectPoint> BY_NAME = Comparator.comparing(ConnectPoint::toString);

    private final EngineContext context;
    private final Topology topology;
    private final Predicate<ConnectPoint> hasDevices;
    private final Repository<AcceptedTrunk> records;
    private final Map<ConnectPoint, AcceptedTrunk> byPort = new HashMap<>();
    private final Map<DeviceId, Long> firstLinked = new HashMap<>();

    public TrunkAdmission(
            EngineContext context,
            Topology topology,
            Predicate<ConnectPoint> hasDevices,
            Repository<AcceptedTrunk> records) {
        this.context = context;
        this.topology = topology;
        this.hasDevices = hasDevices;
        this.records = records;
        records.load().stream()
                .sorted(Comparator.comparingLong(trunk -> trunk.since))
                .forEach(this::index);
    }

    /** The link that is discovered at a port has changed. */
    public void onDiscovered(ConnectPoint port, long now) {
        ConnectPoint peer = topology.discovered().get(port);
        if (peer == null || isRecorded(port, peer)) {
            return;
        }
        if (hasList() ? isListed(port, peer) : isNewUplink(port, now) || isNewUplink(peer, now)) {
            record(port, peer, Actor.SYSTEM, now);
        } else if (!hasList()) {
            context.audit(new AuditEvent(
                    AuditEvent.Stream.ALERTS,
                    "spoofing",
                    new Actor("a link probe", port.toString()),
                    notAccepted(port, peer)));
        }
    }

    /** So that the policy's trunks stay in use if its list is removed. */
    public void acceptListed(long now) {
        if (hasList()) {
            List.copyOf(topology.discovered().keySet()).forEach(port -> onDiscovered(port, now));
        }
    }

    public TrunkState accept(ConnectPoint port, Actor actor, long now) {
        refuseWithList();
        ConnectPoint peer = topology.discovered().get(port);
        if (peer == null) {
            throw ApiException.invalid("port", "ONOS has discovered no link in both directions at " + port);
        }
        if (!isRecorded(port, peer)) {
            record(port, peer, actor, now);
        }
        return state(port, peer);
    }

    public TrunkState forget(ConnectPoint port, Actor actor) {
        refuseWithList();
        AcceptedTrunk trunk = byPort.get(port);
        if (trunk == null) {
            throw ApiException.notFound("port: no link is accepted at " + port);
        }
        remove(trunk);
        context.audit(
                AuditEvent.change("trunk", actor, "forgot the link between " + trunk.one + " and " + trunk.other));
        return state(trunk.one, trunk.other);
    }

    public List<TrunkState> all() {
        return Stream.concat(
                        byPort.values().stream().map(trunk -> Map.entry(trunk.one, trunk.other)),
                        topology.discovered().entrySet().stream()
                                .map(ends -> Map.entry(ends.getKey(), ends.getValue())))
                .filter(ends -> BY_NAME.compare(ends.getKey(), ends.getValue()) < 0)
                .distinct()
                .sorted(Map.Entry.comparingByKey(BY_NAME))
                .map(ends -> state(ends.getKey(), ends.getValue()))
                .collect(Collectors.toList());
    }

    public List<String> warnings() {
        return all().stream()
                .filter(link -> !link.accepted && !hasList())
                .limit(MAX_WARNINGS)
                .map(link -> notAccepted(link.port, link.peer))
                .collect(Collectors.toList());
    }

    private TrunkState state(ConnectPoint port, ConnectPoint peer) {
        boolean accepted = hasList() ? isListed(port, peer) : isRecorded(port, peer);
        return new TrunkState(
                port, peer, accepted, peer.equals(topology.discovered().get(port)));
    }

    /** The far end may have devices, which were learnt through this switch before it was under ONOS. */
    private boolean isNewUplink(ConnectPoint port, long now) {
        return now - firstLinked.getOrDefault(port.deviceId(), now) < NEW_MILLIS && !hasDevices.test(port);
    }

    private boolean hasList() {
        return !context.policy().trunks.isEmpty();
    }

    private boolean isListed(ConnectPoint port, ConnectPoint peer) {
        return topology.mayBeTrunk(port) && topology.mayBeTrunk(peer);
    }

    private boolean isRecorded(ConnectPoint port, ConnectPoint peer) {
        return byPort.containsKey(port) && byPort.get(port) == byPort.get(peer);
    }

    private void refuseWithList() {
        if (hasList()) {
            throw ApiException.conflict("port: the policy lists its trunks, so change that list");
        }
    }

    private void record(ConnectPoint port, ConnectPoint peer, Actor actor, long now) {
        AcceptedTrunk trunk = BY_NAME.compare(port, peer) < 0
                ? new AcceptedTrunk(port, peer, now)
                : new AcceptedTrunk(peer, port, now);
        index(trunk);
        records.save(trunk);
        context.audit(
                AuditEvent.change("trunk", actor, "accepted the link between " + trunk.one + " and " + trunk.other));
    }

    private void index(AcceptedTrunk trunk) {
        for (ConnectPoint end : List.of(trunk.one, trunk.other)) {
            Optional.ofNullable(byPort.get(end)).ifPresent(this::remove);
            byPort.put(end, trunk);
            firstLinked.putIfAbsent(end.deviceId(), trunk.since);
        }
        topology.setAccepted(trunk.one, trunk.other, true);
    }

    private void remove(AcceptedTrunk trunk) {
        byPort.remove(trunk.one);
        byPort.remove(trunk.other);
        topology.setAccepted(trunk.one, trunk.other, false);
        records.delete(trunk);
    }

    private static String notAccepted(ConnectPoint port, ConnectPoint peer) {
        return "the link between " + port + " and " + peer + " is not used, since hosts may have forged it;"
                + " if it is a cable, run isolation:trunk-accept " + port;
    }
}
