package org.bulkhead.isolation.packet;

import com.google.common.collect.EvictingQueue;
import java.util.Optional;
import java.util.Queue;
import java.util.function.LongConsumer;
import lombok.Getter;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.DenialLog;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.HostLocator;
import org.bulkhead.isolation.identity.SourceGuard;
import org.bulkhead.isolation.multicast.ExpectedReplies;
import org.bulkhead.isolation.multicast.LinkForwarder;
import org.bulkhead.isolation.routing.FirewallTable;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Frame.Kind;
import org.bulkhead.net.api.FrameBuilder;
import org.bulkhead.net.api.HeaderConstants;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** Establishes who sent a frame, and hands it to the class for its kind. */
@RequiredArgsConstructor
public final class FrameDispatcher {
    private static final long ROUTER_CHECK_MILLIS = 500;
    private static final long HOLD_MILLIS = 5_000;
    private static final int MAX_HELD = 256;
    private static final IpAddress BROADCAST = IpAddress.valueOf("255.255.255.255");
    private static final MacAddress PORT_ACCESS_GROUP = MacAddress.valueOf("01:80:c2:00:00:03");

    @Getter
    private long malformed;

    private long nextRouterCheck;
    /** The latest that have missed a flow on their way before their connections were recovered. Null afterwards. */
    private Queue<LongConsumer> beforeRecovery = EvictingQueue.create(MAX_HELD);

    private final EngineContext context;
    private final Topology topology;
    private final FirewallTable firewalls;
    private final SourceGuard sourceGuard;
    private final DenialLog denials;
    private final HostLocator locator;
    private final PacketForwarder forwarder;
    private final NeighbourProxy neighbours;
    private final RouterDiscoveryRelay routers;
    private final DhcpRelay dhcp;
    private final Dhcp6Relay dhcp6;
    private final FragmentForwarder fragments;
    private final ExpectedReplies replies;
    private final LinkForwarder link;

    public void onFrame(ConnectPoint port, Frame frame, long now) {
        if (frame.kind() == Kind.MALFORMED) {
            malformed++;
            return;
        }
        Station station = new Station(port, frame.vlan(), frame.sourceMac());
        if (topology.isTrunk(port, now) || firewalls.isPort(port, now) || isRouted(station, frame)) {
            if (frame.kind() == Kind.DATA || frame.kind() == Kind.ECHO_REPLY) {
                onTransitPacket(port, frame, now);
            } else if (frame.kind() == Kind.LATER_FRAGMENT) {
                fragments.onInspected(port, frame, now);
            }
        } else if (topology.isUp(port) && hasSender(station, frame)) {
            // A frame can overtake the news that its port is up, and a device that has moved would then look new.
            fromAccessPort(station, frame, now);
        }
    }

    public void tick(long now) {
        locator.tick(now);
        neighbours.tick(now);
        fragments.tick(now);
        link.tick(now);
        if (now >= nextRouterCheck) {
            nextRouterCheck = now + ROUTER_CHECK_MILLIS;
            routers.tick(now);
        }
    }

    public void onRecovered(long now) {
        Queue<LongConsumer> held = beforeRecovery;
        beforeRecovery = null;
        if (held != null) {
            held.forEach(packet -> packet.accept(now));
        }
    }

    /** ONOS deletes and adds a flow whose actions it has stored otherwise, and a new leader's first read of the tables prompts that. */
    private void onTransitPacket(ConnectPoint port, Frame frame, long now) {
        if (beforeRecovery == null) {
            forwarder.onTransitPacket(port, frame, now);
        } else {
            beforeRecovery.add(later -> {
                if (later - now < HOLD_MILLIS) {
                    forwarder.onTransitPacket(port, frame, later);
                }
            });
        }
    }

    private void fromAccessPort(Station station, Frame frame, long now) {
        IpAddress source = frame.source();
        // A router's errors bear the addresses of whatever lies behind it.
        boolean relayed = frame.kind() == Kind.ICMP_ERROR
                && context.policy().routerAt(station).isPresent();
        boolean claimsAddress = source != null && !source.isZero() && !Frame.isLinkLocal(source) && !relayed;
        Optional<Binding> sender = sourceGuard.admit(station, claimsAddress ? source : null, now);
        if (sender.isEmpty()) {
            sourceGuard.afterRoam(station, time -> onFrame(station.port, frame, time));
            return;
        }
        if (isEapol(frame)) {
            context.authenticator().orElseThrow().onEapol(sender.get(), frame.afterEtherType());
        } else if (!control(sender.get(), frame, now)) {
            if (claimsAddress && isUnicast(frame)) {
                data(sender.get(), frame, now);
            } else {
                link.onFrame(sender.get(), frame, now);
            }
        }
        if (claimsAddress) {
            locator.found(source, (port, waiting) -> onFrame(port, waiting, now));
        }
    }

    /** Returns whether the frame is about the network itself, or answers a multicast. */
    private boolean control(Binding sender, Frame frame, long now) {
        switch (frame.kind()) {
            case DATA:
                if (DhcpRelay.isDhcp(frame)) {
                    dhcp.onMessage(sender, frame, now);
                } else if (Dhcp6Relay.isDhcp6(frame)) {
                    dhcp6.onMessage(sender, frame, now);
                } else {
                    return replies.onDatagram(sender, frame, now);
                }
                return true;
            case NEIGHBOUR_REQUEST:
                onNeighbourRequest(sender, frame, now);
                return true;
            case NEIGHBOUR_REPLY:
                if (!neighbours.onReply(sender, frame)) {
                    link.onFrame(sender, frame, now);
                }
                return true;
            case ROUTER_SOLICITATION:
                routers.onSolicitation(sender, frame);
                return true;
            case ROUTER_ADVERTISEMENT:
                routers.onAdvertisement(sender, frame);
                return true;
            case ICMP_ERROR:
                if (Frame.isLinkLocal(frame.destination())) {
                    return false;
                }
                if (!forwarder.onError(sender, frame, now)) {
                    refuseUnlessAudited(sender, frame, "it is an ICMP error about no connection of its sender's", now);
                }
                return true;
            default:
                return false;
        }
    }

    private void onNeighbourRequest(Binding sender, Frame frame, long now) {
        IpAddress target = frame.destination();
        if (frame.source().isZero() && frame.source().isIp4()) {
            sourceGuard.noteAddressProbe(sender.station, now);
        }
        if (replies.onNeighbourRequest(sender, frame, now)) {
            return;
        }
        if (Frame.isLinkLocal(target)) {
            routers.onLinkLocalRequest(sender, frame);
        }
        if (Frame.isLinkLocal(target)
                || frame.source().isZero()
                || frame.source().equals(target)) {
            link.onFrame(sender, frame, now);
        } else {
            neighbours.onRequest(sender, frame, now);
        }
    }

    private void data(Binding sender, Frame frame, long now) {
        if (frame.kind() == Kind.LATER_FRAGMENT) {
            fragments.onLater(sender, frame, now);
        } else if (frame.kind() != Kind.OTHER_IP) {
            forwarder.onPacket(sender, frame, now);
            if (frame.isFragment()) {
                fragments.onFirst(sender, frame, now);
            }
        } else {
            refuseUnlessAudited(sender, frame, "of ICMP, only ping and errors are carried, and no routing header", now);
        }
    }

    private void refuseUnlessAudited(Binding sender, Frame frame, String reason, long now) {
        if (context.policy().audit.covers(frame.source(), sender)) {
            link.onFrame(sender, frame, now);
        } else {
            denials.denyOther(sender, frame, reason);
        }
    }

    /** Whether a router has passed it on from one of the networks to another. */
    private boolean isRouted(Station station, Frame frame) {
        Policy policy = context.policy();
        boolean isPacket =
                frame.kind() == Kind.DATA || frame.kind() == Kind.ECHO_REPLY || frame.kind() == Kind.LATER_FRAGMENT;
        return isPacket
                && !policy.gatewaysBetween(frame.source(), frame.destination()).isEmpty()
                && policy.routerAt(station).isPresent();
    }

    /** For the authenticator, if there is one. */
    private boolean isEapol(Frame frame) {
        return frame.etherType() == HeaderConstants.EAPOL
                && context.authenticator().isPresent()
                && (frame.destinationMac().equals(PORT_ACCESS_GROUP)
                        || frame.destinationMac().equals(FrameBuilder.CONTROLLER_MAC));
    }

    private boolean hasSender(Station station, Frame frame) {
        if (frame.source() == null) {
            return frame.kind() == Kind.OTHER && (isEapol(frame) || link.concerns(station, frame));
        }
        return !frame.source().isMulticast() && !frame.source().equals(BROADCAST);
    }

    private static boolean isUnicast(Frame frame) {
        IpAddress to = frame.destination();
        return !frame.destinationMac().isBroadcast()
                && !to.isMulticast()
                && !to.equals(BROADCAST)
                && !Frame.isLinkLocal(to);
    }
}
