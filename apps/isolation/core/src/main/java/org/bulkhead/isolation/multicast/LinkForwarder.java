package org.bulkhead.isolation.multicast;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.DenialLog;
import org.bulkhead.isolation.access.ObservationTable;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.FrameType;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.DistributionFlows;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.pipeline.FrameClass;
import org.bulkhead.isolation.pipeline.Receiver;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.bulkhead.net.api.MembershipReport;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** Takes every frame of a known sender that belongs to no connection. What neither the policy nor audit mode allows is dropped. */
@RequiredArgsConstructor
public final class LinkForwarder {
    /** Frames of one class in one second, from which on the switches carry them. */
    private static final int BUSY = 10;

    private static final int MAX_COUNTED = 16_384;
    /** Spanning tree, LACP and 802.1X, which no switch passes on. */
    private static final long BRIDGE_GROUPS = 0x0180_c200_0000L;

    private final EngineContext context;
    private final BindingTable bindings;
    private final DistributionPolicy distribution;
    private final DistributionFlows flows;
    private final MulticastSnooper snooper;
    private final DiscoveryProxy discovery;
    private final ExpectedReplies replies;
    private final FrameRelay relay;
    private final ObservationTable observations;
    private final DenialLog denials;

    private final Multiset<FrameClass> counts = HashMultiset.create();
    /** Later fragments have no ports, and go where their first one went. */
    private final Map<Object, FrameClass> datagrams = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MAX_COUNTED)
            .<Object, FrameClass>build()
            .asMap();

    private long second;

    /** Whether a frame that is not IP could matter. Others do not make their sender a device. */
    public boolean concerns(Station sender, Frame frame) {
        Policy policy = context.policy();
        return (frame.destinationMac().toLong() & ~0xf) != BRIDGE_GROUPS
                && (!policy.auditMode.isEmpty()
                        || !policy.document.ethernetRules.isEmpty()
                        || !bindings.withMac(sender.mac).isEmpty());
    }

    public void onFrame(Binding sender, Frame frame, long now) {
        if (!distribution.isActive(sender) || frame.destinationMac().equals(FrameBuilder.CONTROLLER_MAC)) {
            return;
        }
        Optional<MembershipReport> report = frame.membershipReport();
        if (report.isPresent()) {
            snooper.onReport(sender, frame, report.get(), now);
        } else if (DiscoveryProxy.isDiscovery(frame)) {
            discovery.onMessage(sender, frame, now);
        } else if (frame.kind() == Frame.Kind.NEIGHBOUR_REQUEST || frame.kind() == Frame.Kind.NEIGHBOUR_REPLY) {
            onNeighbourMessage(sender, frame, now);
        } else if (frame.kind() == Frame.Kind.OTHER_IP
                || frame.kind() == Frame.Kind.LATER_FRAGMENT
                || frame.kind() == Frame.Kind.ICMP_ERROR) {
            onOtherIp(sender, frame, now);
        } else {
            distribute(sender, frame, now);
        }
    }

    public void tick(long now) {
        snooper.tick(now);
        if (now / 1000 != second) {
            second = now / 1000;
            counts.clear();
            discovery.expire(now);
            replies.expire(now);
        }
    }

    private void distribute(Binding sender, Frame frame, long now) {
        FrameClass frames = FrameClass.of(sender.station, frame);
        Optional<FiveTuple> stream = DistributionPolicy.streamOf(frames);
        List<Receiver> receivers = distribution.receiversOf(frames, now).orElse(null);
        if (receivers == null) {
            // Desktops send many broadcasts. Only what is meant to pass for a service is worth an entry in the log.
            stream.filter(packets -> !distribution.servicesOf(packets).isEmpty())
                    .ifPresent(any -> denials.denyStream(sender, frame));
            return;
        }
        if (!distribution.isInPolicy(frames)) {
            stream.ifPresentOrElse(
                    packets -> observations.note(Observation.Kind.STREAM, packets, now),
                    () -> observations.frames.note(
                            DistributionPolicy.typeOf(frames), sender.station.mac, frames.destination, now));
        }
        if (frame.isFragment()) {
            datagrams.put(frame.datagram(), frames);
        }
        boolean joined = stream.filter(packets -> MembershipReport.isNeededFor(packets.destination)
                        && !distribution.servicesOf(packets).isEmpty())
                .isPresent();
        if (joined || counts.size() < MAX_COUNTED && counts.add(frames, 1) >= BUSY) {
            flows.add(frames, now);
        }
        if (stream.isPresent() && !joined) {
            Set<ConnectPoint> ports =
                    receivers.stream().map(receiver -> receiver.station.port).collect(Collectors.toSet());
            replies.expect(
                    sender,
                    frame,
                    responder -> ports.contains(responder.station.port) && distribution.isActive(responder),
                    (responder, reply) -> relay.send(reply, sender, now),
                    now);
        }
        relay.send(frame, receivers, now);
    }

    /** For link-local addresses it passes with the traffic, in either direction. Checks and announcements of others pass only in audit mode. */
    private void onNeighbourMessage(Binding sender, Frame frame, long now) {
        MacAddress to = frame.destinationMac();
        boolean isReply = frame.kind() == Frame.Kind.NEIGHBOUR_REPLY;
        boolean linkLocal = Frame.isLinkLocal(isReply ? frame.source() : frame.destination());
        boolean wasAsked = isReply
                && bindings.withMac(to).stream()
                        .anyMatch(asker -> context.policy().audit.covers(asker)
                                || linkLocal
                                        && !distribution
                                                .rulesFor(to, FrameType.LINK_LOCAL, sender.station.mac)
                                                .isEmpty());
        if (wasAsked || context.policy().audit.covers(sender)) {
            relay.send(frame, distribution.asPlainSwitch(sender.station, to), now);
        } else if (linkLocal) {
            distribution
                    .receiversOf(FrameClass.of(sender.station, frame), now)
                    .ifPresent(receivers -> relay.send(frame, receivers, now));
        }
    }

    private void onOtherIp(Binding sender, Frame frame, long now) {
        FrameClass first = frame.kind() == Frame.Kind.LATER_FRAGMENT ? datagrams.get(frame.datagram()) : null;
        if (first != null && first.sender.equals(sender.station)) {
            distribution.receiversOf(first, now).ifPresent(receivers -> relay.send(frame, receivers, now));
        } else if (context.policy().audit.covers(sender)) {
            denials.wouldDenyOther(sender, frame);
            relay.send(frame, distribution.asPlainSwitch(sender.station, frame.destinationMac()), now);
        }
    }
}
