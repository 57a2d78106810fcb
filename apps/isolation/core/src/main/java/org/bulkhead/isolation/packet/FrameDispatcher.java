package org.bulkhead.isolation.packet;

import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.DenialLog;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.HostLocator;
import org.bulkhead.isolation.identity.SourceGuard;
import org.bulkhead.isolation.routing.FirewallTable;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Frame.Kind;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onosproject.net.ConnectPoint;

/** Establishes who sent a frame, and hands it to the class for its kind. What no class takes is dropped. */
@RequiredArgsConstructor
public final class FrameDispatcher {
    private static final long ROUTER_CHECK_MILLIS = 500;
    private static final IpPrefix LINK_LOCAL_4 = IpPrefix.valueOf("169.254.0.0/16");
    private static final IpPrefix LINK_LOCAL_6 = IpPrefix.valueOf("fe80::/10");
    private static final IpAddress BROADCAST = IpAddress.valueOf("255.255.255.255");

    private long malformed;
    private long nextRouterCheck;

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
    private final FragmentForwarder fragments;

    public long malformed() {
        return malformed;
    }

    public void onFrame(ConnectPoint port, Frame frame, long now) {
        if (frame.kind() == Kind.MALFORMED) {
            malformed++;
        } else if (topology.isTrunk(port, now) || firewalls.isPort(port, now)) {
            if (frame.kind() == Kind.DATA || frame.kind() == Kind.ECHO_REPLY) {
                forwarder.onTransitPacket(port, frame, now);
            } else if (frame.kind() == Kind.LATER_FRAGMENT) {
                fragments.onInspected(port, frame, now);
            }
        } else if (topology.isUp(port) && hasSender(frame)) {
            // A frame can overtake the news that its port is up, and a device that has moved would then look new.
            fromAccessPort(new Station(port, frame.vlan(), frame.sourceMac()), frame, now);
        }
    }

    public void tick(long now) {
        locator.tick(now);
        neighbours.tick(now);
        fragments.tick(now);
        if (now >= nextRouterCheck) {
            nextRouterCheck = now + ROUTER_CHECK_MILLIS;
            routers.tick(now);
        }
    }

    private void fromAccessPort(Station station, Frame frame, long now) {
        IpAddress source = frame.source();
        // A router's errors bear the addresses of whatever lies behind it.
        boolean relayed = frame.kind() == Kind.ICMP_ERROR
                && context.policy().routerAt(station).isPresent();
        boolean claimsAddress = !source.isZero() && !isLinkLocal(source) && !relayed;
        Optional<Binding> sender = sourceGuard.admit(station, claimsAddress ? source : null, now);
        if (sender.isEmpty()) {
            return;
        }
        if (frame.kind() == Kind.DATA && DhcpRelay.isDhcp(frame)) {
            dhcp.onMessage(sender.get(), frame, now);
        } else if (!control(sender.get(), frame, now) && claimsAddress && isUnicast(frame)) {
            data(sender.get(), frame, now);
        }
        if (claimsAddress) {
            locator.found(source, (port, waiting) -> onFrame(port, waiting, now));
        }
    }

    /** Returns whether the frame is about the network itself. */
    private boolean control(Binding sender, Frame frame, long now) {
        switch (frame.kind()) {
            case NEIGHBOUR_REQUEST:
                if (frame.source().isZero() && frame.source().isIp4()) {
                    sourceGuard.noteAddressProbe(sender.station, now);
                }
                if (isLinkLocal(frame.destination())) {
                    routers.onLinkLocalRequest(sender, frame);
                } else {
                    neighbours.onRequest(sender, frame, now);
                }
                return true;
            case ROUTER_SOLICITATION:
                routers.onSolicitation(sender, frame);
                return true;
            case ROUTER_ADVERTISEMENT:
                routers.onAdvertisement(sender, frame);
                return true;
            case ICMP_ERROR:
                forwarder.onError(sender, frame, now);
                return true;
            default:
                return frame.kind() == Kind.NEIGHBOUR_REPLY;
        }
    }

    private void data(Binding sender, Frame frame, long now) {
        if (frame.kind() == Kind.LATER_FRAGMENT) {
            fragments.onLater(sender, frame, now);
        } else if (frame.kind() == Kind.OTHER_IP) {
            denials.denyOther(sender, frame, "only TCP, UDP and ping are carried");
        } else {
            forwarder.onPacket(sender, frame, now);
            if (frame.isFragment()) {
                fragments.onFirst(sender, frame, now);
            }
        }
    }

    private static boolean hasSender(Frame frame) {
        return frame.source() != null
                && !frame.source().isMulticast()
                && !frame.source().equals(BROADCAST);
    }

    /** Desktops send many broadcasts. That is dropped, but not worth an entry in the log. */
    private static boolean isUnicast(Frame frame) {
        IpAddress to = frame.destination();
        return !frame.destinationMac().isBroadcast() && !to.isMulticast() && !to.equals(BROADCAST) && !isLinkLocal(to);
    }

    /** Such addresses repeat from link to link, so they identify nobody. */
    private static boolean isLinkLocal(IpAddress address) {
        return (address.isIp4() ? LINK_LOCAL_4 : LINK_LOCAL_6).contains(address);
    }
}
