package org.bulkhead.isolation.multicast;

import com.google.common.collect.Iterables;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Queue;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.ObservationTable;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.Router;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.DistributionFlows;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.bulkhead.net.api.MembershipReport;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** Follows IGMP and MLD as a snooping switch does, and asks the devices itself, since there may be no multicast router. */
@RequiredArgsConstructor
public final class MulticastSnooper {
    private static final long QUERY_MILLIS = 60_000;
    /** A query gives a host one second. */
    private static final long ANSWER_MILLIS = 2_500;

    private static final long SWEEP_MILLIS = 1_000;
    private static final int QUERIES_PER_TICK = 50;

    private final EngineContext context;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;
    private final GroupMemberTable members;
    private final DistributionFlows distributions;
    private final ObservationTable observations;

    private final Queue<Station> unasked = new ArrayDeque<>();
    private Policy askedUnder;
    private long nextRound;
    private long nextSweep;

    void onReport(Binding device, Frame frame, MembershipReport report, long now) {
        Policy policy = context.policy();
        boolean audited = policy.audit.covers(device);
        report.changes.forEach((group, change) -> {
            boolean changed = false;
            if (change == MembershipReport.Change.LEAVE) {
                changed = members.leave(device.id, group);
            } else if (change == MembershipReport.Change.NARROW
                    && members.of(group).contains(device.id)) {
                members.join(device.id, group, now + ANSWER_MILLIS);
                ask(device.station);
            } else if (change == MembershipReport.Change.JOIN
                    && (audited || !policy.streamsTo(group).isEmpty())) {
                changed = members.join(device.id, group, now + GroupMemberTable.LIFETIME_MILLIS);
                if (audited && !mayReceive(device, group, now)) {
                    noteJoin(device, group, now);
                }
            }
            if (changed) {
                distributions.invalidate(group);
            }
        });
        // A router sends a stream only while it hears of a receiver.
        Stream<Router> routers = audited
                ? policy.routers.stream().filter(router -> router.attachment.vlan.equals(frame.vlan()))
                : report.changes.keySet().stream()
                        .filter(group -> mayReceive(device, group, now))
                        .flatMap(this::routersSending);
        routers.map(router -> router.attachment)
                .filter(at -> !at.port.equals(device.station.port))
                .distinct()
                .forEach(at -> context.emit(at.port, frame.readdressed(frame.destinationMac(), at.vlan)));
    }

    void tick(long now) {
        Policy policy = context.policy();
        // A new policy may have a stream that devices joined before.
        if (now >= nextRound || policy != askedUnder) {
            nextRound = now + QUERY_MILLIS;
            askedUnder = policy;
            unasked.clear();
            if (!policy.auditMode.isEmpty() || policy.services.stream().anyMatch(NetworkService::isStream)) {
                bindings.all().stream()
                        .filter(device -> policy.routerAt(device.station).isEmpty())
                        .map(device -> new Station(device.station.port, device.station.vlan, MacAddress.BROADCAST))
                        .distinct()
                        .forEach(unasked::add);
            }
        }
        Iterables.limit(Iterables.consumingIterable(unasked), QUERIES_PER_TICK).forEach(this::ask);
        if (now >= nextSweep) {
            nextSweep = now + SWEEP_MILLIS;
            members.expire(now).forEach(distributions::invalidate);
        }
    }

    private boolean mayReceive(Binding device, IpAddress group, long now) {
        return context.policy().streamsTo(group).stream()
                .anyMatch(stream -> evaluator
                        .entitlement(context.policy(), device, stream, now)
                        .isPresent());
    }

    private Stream<Router> routersSending(IpAddress group) {
        return context.policy().streamsTo(group).stream()
                .flatMap(stream -> stream.senders.stream())
                .flatMap(sender -> context.policy().locationOf(sender.address()).router.stream());
    }

    /** MLD comes from a link-local address, which no rule can name. */
    private void noteJoin(Binding device, IpAddress group, long now) {
        device.addresses().stream()
                .min(Comparator.comparing(IpAddress::isIp6))
                .ifPresent(own ->
                        observations.note(Observation.Kind.JOIN, new FiveTuple(Protocol.UDP, own, 0, group, 0), now));
    }

    private void ask(Station at) {
        context.emit(at.port, FrameBuilder.igmpQuery(at.vlan));
        context.emit(at.port, FrameBuilder.mldQuery(at.vlan));
    }
}
