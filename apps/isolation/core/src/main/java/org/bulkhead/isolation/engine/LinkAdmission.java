package org.bulkhead.isolation.engine;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.common.Problem;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.audit.AuditEvent;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.context.Records;
import org.bulkhead.isolation.identity.Bindings;
import org.bulkhead.isolation.model.Trunk;
import org.bulkhead.isolation.model.TrunkState;
import org.bulkhead.isolation.path.Fabric;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/**
 * Decides which discovered links are trunks. Two hosts can forge probes or relay real ones, signed or not, so discovery
 * is believed only while a switch is new. What is accepted then is stored, and any later link needs an operator.
 */
final class LinkAdmission {
    /** From a switch's first trunk on. ONOS finds its other links within a few rounds of probes. */
    private static final long NEW_MILLIS = 60_000;

    private static final int MAX_WARNINGS = 20;
    private static final Comparator<ConnectPoint> BY_NAME = Comparator.comparing(ConnectPoint::toString);

    private final Context context;
    private final Fabric fabric;
    private final Bindings bindings;
    private final Records<Trunk> records;
    private final Map<ConnectPoint, Trunk> byPort = new HashMap<>();
    private final Map<DeviceId, Long> firstLinked = new HashMap<>();

    LinkAdmission(Context context, Fabric fabric, Bindings bindings, Records<Trunk> records) {
        this.context = context;
        this.fabric = fabric;
        this.bindings = bindings;
        this.records = records;
        records.load().stream()
                .sorted(Comparator.comparingLong(trunk -> trunk.since))
                .forEach(this::index);
    }

    /** What a port hears has changed. */
    void onHeard(ConnectPoint port, long now) {
        ConnectPoint peer = fabric.discovered().get(port);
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
    void acceptListed(long now) {
        if (hasList()) {
            List.copyOf(fabric.discovered().keySet()).forEach(port -> onHeard(port, now));
        }
    }

    TrunkState accept(ConnectPoint port, Actor actor, long now) {
        refuseWithList();
        ConnectPoint peer = fabric.discovered().get(port);
        if (peer == null) {
            throw Problem.invalid("port", "ONOS has discovered no link in both directions at " + port);
        }
        if (!isRecorded(port, peer)) {
            record(port, peer, actor, now);
        }
        return state(port, peer);
    }

    TrunkState forget(ConnectPoint port, Actor actor) {
        refuseWithList();
        Trunk trunk = byPort.get(port);
        if (trunk == null) {
            throw Problem.notFound("port: no link is accepted at " + port);
        }
        remove(trunk);
        context.audit(
                AuditEvent.change("trunk", actor, "forgot the link between " + trunk.one + " and " + trunk.other));
        return state(trunk.one, trunk.other);
    }

    List<TrunkState> all() {
        return Stream.concat(
                        byPort.values().stream().map(trunk -> Map.entry(trunk.one, trunk.other)),
                        fabric.discovered().entrySet().stream().map(ends -> Map.entry(ends.getKey(), ends.getValue())))
                .filter(ends -> BY_NAME.compare(ends.getKey(), ends.getValue()) < 0)
                .distinct()
                .sorted(Map.Entry.comparingByKey(BY_NAME))
                .map(ends -> state(ends.getKey(), ends.getValue()))
                .collect(Collectors.toList());
    }

    List<String> warnings() {
        return all().stream()
                .filter(link -> !link.accepted && !hasList())
                .limit(MAX_WARNINGS)
                .map(link -> notAccepted(link.port, link.peer))
                .collect(Collectors.toList());
    }

    private TrunkState state(ConnectPoint port, ConnectPoint peer) {
        boolean accepted = hasList() ? isListed(port, peer) : isRecorded(port, peer);
        return new TrunkState(
                port, peer, accepted, peer.equals(fabric.discovered().get(port)));
    }

    /** The far end may have devices, which were heard through this switch before it was under ONOS. */
    private boolean isNewUplink(ConnectPoint port, long now) {
        return now - firstLinked.getOrDefault(port.deviceId(), now) < NEW_MILLIS && !bindings.hasAddressesOn(port);
    }

    private boolean hasList() {
        return !context.policy().trunks.isEmpty();
    }

    private boolean isListed(ConnectPoint port, ConnectPoint peer) {
        return fabric.mayBeTrunk(port) && fabric.mayBeTrunk(peer);
    }

    private boolean isRecorded(ConnectPoint port, ConnectPoint peer) {
        return byPort.containsKey(port) && byPort.get(port) == byPort.get(peer);
    }

    private void refuseWithList() {
        if (hasList()) {
            throw Problem.conflict("port: the policy lists its trunks, so change that list");
        }
    }

    private void record(ConnectPoint port, ConnectPoint peer, Actor actor, long now) {
        Trunk trunk = BY_NAME.compare(port, peer) < 0 ? new Trunk(port, peer, now) : new Trunk(peer, port, now);
        index(trunk);
        records.save(trunk);
        context.audit(
                AuditEvent.change("trunk", actor, "accepted the link between " + trunk.one + " and " + trunk.other));
    }

    private void index(Trunk trunk) {
        for (ConnectPoint end : List.of(trunk.one, trunk.other)) {
            Optional.ofNullable(byPort.get(end)).ifPresent(this::remove);
            byPort.put(end, trunk);
            firstLinked.putIfAbsent(end.deviceId(), trunk.since);
        }
        fabric.setAccepted(trunk.one, trunk.other, true);
    }

    private void remove(Trunk trunk) {
        byPort.remove(trunk.one);
        byPort.remove(trunk.other);
        fabric.setAccepted(trunk.one, trunk.other, false);
        records.delete(trunk);
    }

    private static String notAccepted(ConnectPoint port, ConnectPoint peer) {
        return "the link between " + port + " and " + peer + " is not used, since hosts may have forged it;"
                + " if it is a cable, run isolation:trunk-accept " + port;
    }
}
