package org.bulkhead.isolation.verify;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.isolation.api.Verification;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.multicast.DistributionPolicy;
import org.bulkhead.isolation.packet.NeighbourProxy;
import org.bulkhead.isolation.routing.FirewallTable;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.southbound.api.HeaderField;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** Checks what the switches' rules deliver against the policy, the grants and the bindings as they are now. */
@RequiredArgsConstructor
public final class DeliveryChecker {
    private static final Set<String> ECHO_REQUESTS = Set.of("1 8", "58 128");
    private static final Set<String> ECHO_REPLIES = Set.of("1 0", "58 129");

    private static final Set<String> ERRORS = Set.of("1 3", "1 11", "1 12", "58 1", "58 2", "58 3", "58 4");

    private static final String ARP = "0x806";
    private static final String SOLICITATION = "58 135";
    private static final String ADVERTISEMENT = "58 136";

    private final EngineContext context;
    private final Topology topology;
    private final FirewallTable firewalls;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;
    private final ConnectionTable table;
    private final PermitIssuer permits;
    private final NeighbourProxy neighbours;
    private final DistributionPolicy distribution;

    public Set<DeviceId> switches() {
        return Set.copyOf(topology.switches());
    }

    public PortMap wiring(long now) {
        Map<ConnectPoint, ConnectPoint> wires = firewalls.wires();
        Set<ConnectPoint> access = Sets.difference(Set.copyOf(topology.accessPorts(now)), wires.keySet());
        // A link to a switch that has only lost its controller still carries packets.
        Map<ConnectPoint, ConnectPoint> links =
                new HashMap<>(Maps.filterKeys(topology.accepted(), port -> !access.contains(port)));
        links.putAll(topology.links());
        return new PortMap(access, links, wires);
    }

    public Map<Delivery, Verification.Violation> violations(List<Delivery> deliveries, long now) {
        Map<Delivery, Verification.Violation> found = new LinkedHashMap<>();
        DeliveredConnections connections = new DeliveredConnections(context.policy());
        for (Delivery delivery : deliveries) {
            violation(delivery, connections, now).ifPresent(reason -> {
                Map<String, String> packets = new LinkedHashMap<>();
                delivery.packets.forEach((field, value) -> packets.put(field.toString(), value));
                Optional<ConnectPoint> to = delivery.to.filter(any -> delivery.opaque.isEmpty());
                String changes = delivery.rewritten.isEmpty() ? "" : "; rules rewrite " + delivery.rewritten;
                found.put(
                        delivery,
                        new Verification.Violation(delivery.from, to, packets, reason + changes, delivery.rules));
            });
        }
        return found;
    }

    private Optional<String> violation(Delivery delivery, DeliveredConnections connections, long now) {
        if (delivery.opaque.isPresent()) {
            if (delivery.to.filter(port -> !topology.isUp(port)).isPresent()) {
                return Optional.empty();
            }
            return Optional.of("a rule's " + delivery.opaque.get() + " cannot be followed");
        }
        boolean distributed =
                DeliveredConnections.frameClassOf(delivery)
                        .flatMap(frames -> distribution.receiversOf(frames, now))
                        .stream()
                        .flatMap(List::stream)
                        .anyMatch(receiver -> delivery.to.equals(Optional.of(receiver.station.port)));
        if (distributed) {
            return Optional.empty();
        }
        Optional<List<IpAddress>> neighbourly = neighbourAddresses(delivery);
        if (neighbourly.isPresent()) {
            IpAddress sender = neighbourly.get().get(0);
            IpAddress peer = neighbourly.get().get(1);
            return mayResolve(sender, peer, now) || mayResolve(peer, sender, now)
                    ? misdelivery(delivery, sender, peer)
                    : Optional.of("neither of these neighbours may reach the other");
        }
        if (delivery.trackedError && ERRORS.contains(icmpType(delivery))) {
            return errorViolation(delivery, now);
        }
        if (!DeliveredConnections.isLimited(delivery)) {
            return Optional.of("the rules are not limited to two addresses and one protocol");
        }
        for (boolean reply : List.of(false, true)) {
            List<FiveTuple> all = connections.of(delivery, reply);
            if (!all.isEmpty() && all.stream().allMatch(each -> isAllowed(each, reply, delivery, now))) {
                return all.stream()
                        .flatMap(each -> misdelivery(
                                delivery,
                                reply ? each.reverse() : each,
                                evaluator.evaluate(context.policy(), each, now).inspection)
                                .stream())
                        .findFirst();
            }
        }
        return Optional.of("nothing allows this" + (delivery.inspected ? "" : " on a path without a firewall"));
    }

    /** An error may come from a server or a router that its receiver may use. A router's can bear any address. */
    private Optional<String> errorViolation(Delivery delivery, long now) {
        Optional<IpAddress> destination = Optional.ofNullable(delivery.arriving.get(HeaderField.DESTINATION))
                .map(IpAddress::valueOf);
        Optional<Binding> receiver = destination.flatMap(bindings::holderOf);
        Stream<IpAddress> senders = delivery.arriving.containsKey(HeaderField.SOURCE)
                ? Stream.of(IpAddress.valueOf(delivery.arriving.get(HeaderField.SOURCE)))
                : context.policy().routers.stream().flatMap(router -> router.addresses.stream());
        boolean allowed = receiver.isPresent()
                && senders.anyMatch(sender -> misdelivery(
                                        delivery,
                                        new FiveTuple(Protocol.ICMP, sender, 0, destination.get(), 0),
                                        Inspection.NONE)
                                .isEmpty()
                        && evaluator.mayReach(context.policy(), receiver.get(), sender, now));
        return allowed ? Optional.empty() : Optional.of("the receiver of these ICMP errors may not use their sender");
    }

    private static String icmpType(Delivery delivery) {
        return delivery.arriving.get(HeaderField.PROTOCOL) + " " + delivery.arriving.get(HeaderField.ICMP_TYPE);
    }

    /** For ARP and neighbour discovery that can be about two addresses only: the sender's, and then its peer's. */
    private static Optional<List<IpAddress>> neighbourAddresses(Delivery delivery) {
        Map<HeaderField, String> packets = delivery.arriving;
        String source = packets.get(HeaderField.SOURCE);
        String type = icmpType(delivery);
        String peer = null;
        if (type.equals(SOLICITATION)) {
            peer = packets.get(HeaderField.ND_TARGET);
        } else if (ARP.equals(delivery.packets.get(HeaderField.ETHER_TYPE))
                || type.equals(ADVERTISEMENT) && Objects.equals(source, packets.get(HeaderField.ND_TARGET))) {
            peer = packets.get(HeaderField.DESTINATION);
        }
        return source == null || peer == null
                ? Optional.empty()
                : Optional.of(List.of(IpAddress.valueOf(source), IpAddress.valueOf(peer)));
    }

    private boolean mayResolve(IpAddress requester, IpAddress target, long now) {
        return bindings.holderOf(requester)
                .filter(device -> neighbours.mayResolve(device, target, now))
                .isPresent();
    }

    /** Between two networks, a delivery is the way to the router or the way on from there. */
    private Optional<String> misdelivery(Delivery delivery, FiveTuple packets, Inspection inspection) {
        List<IpAddress> gateways = context.policy().gatewaysBetween(packets.source, packets.destination);
        if (gateways.isEmpty() || inspection != Inspection.NONE) {
            return misdelivery(delivery, packets.source, packets.destination);
        }
        return misdelivery(delivery, packets.source, gateways.get(0))
                .flatMap(any -> misdelivery(delivery, gateways.get(1), packets.destination))
                .map(any -> "it goes neither from its sender to the router nor from the router to its receiver");
    }

    private Optional<String> misdelivery(Delivery delivery, IpAddress source, IpAddress destination) {
        boolean fromHolder = bindings.deviceFor(context.policy(), source)
                .map(holder -> holder.station)
                .filter(station -> station.port.equals(delivery.from)
                        && station.macText().equalsIgnoreCase(delivery.packets.get(HeaderField.SOURCE_MAC))
                        && station.vlan.toString().equals(delivery.packets.get(HeaderField.VLAN)))
                .isPresent();
        if (!fromHolder) {
            return Optional.of("the sender need not be the device that holds " + source);
        }
        return bindings.deviceFor(context.policy(), destination)
                        .map(holder -> holder.station.port)
                        .equals(delivery.to)
                ? Optional.empty()
                : Optional.of("the device that holds " + destination + " is not on that port");
    }

    private boolean isAllowed(FiveTuple connection, boolean reply, Delivery delivery, long now) {
        if (connection.protocol == Protocol.ICMP
                && !(reply ? ECHO_REPLIES : ECHO_REQUESTS).contains(icmpType(delivery))) {
            return false;
        }
        Policy policy = context.policy();
        Decision decision = evaluator.evaluate(policy, connection, now);
        if (!decision.allows() || delivery.inspected) {
            return decision.allows();
        }
        if (decision.inspection != Inspection.NONE) {
            return table.find(connection)
                    .filter(known -> known.pathType == PathType.BYPASS)
                    .isPresent();
        }
        // A service may answer a connection, but only a proactive one may send to any port.
        return !reply
                || connection.sourcePort != FiveTuple.ANY_PORT
                || delivery.trackedReply
                || permits.isProactive(policy, decision);
    }
}
