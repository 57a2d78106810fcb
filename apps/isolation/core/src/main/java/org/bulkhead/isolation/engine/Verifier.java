package org.bulkhead.isolation.engine;

import com.google.common.collect.Sets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Protocol;
import org.bulkhead.isolation.model.Inspection;
import org.bulkhead.isolation.model.Passage;
import org.bulkhead.isolation.model.Verdict;
import org.bulkhead.isolation.model.Verification;
import org.bulkhead.isolation.policy.Policy;
import org.bulkhead.isolation.verify.Delivery;
import org.bulkhead.isolation.verify.Header;
import org.bulkhead.isolation.verify.Wiring;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** Judges what the switches' rules deliver, by the policy, the grants and the bindings as they are now. */
public final class Verifier {
    private static final Map<String, Protocol> PROTOCOLS =
            Map.of("6", Protocol.TCP, "17", Protocol.UDP, "1", Protocol.ICMP, "58", Protocol.ICMP);
    private static final Set<String> ECHO_REQUESTS = Set.of("1 8", "58 128");
    private static final Set<String> ECHO_REPLIES = Set.of("1 0", "58 129");

    private final Parts parts;

    Verifier(Parts parts) {
        this.parts = parts;
    }

    public Set<DeviceId> switches() {
        return Set.copyOf(parts.fabric.switches());
    }

    public Wiring wiring(long now) {
        Map<ConnectPoint, ConnectPoint> firewalls = parts.firewalls.wires();
        Set<ConnectPoint> access = Sets.difference(Set.copyOf(parts.fabric.accessPorts(now)), firewalls.keySet());
        return new Wiring(access, parts.fabric.links(), firewalls);
    }

    public Map<Delivery, Verification.Violation> violations(List<Delivery> deliveries, long now) {
        Map<Delivery, Verification.Violation> found = new LinkedHashMap<>();
        for (Delivery delivery : deliveries) {
            objection(delivery, now).ifPresent(reason -> {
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

    private Optional<String> objection(Delivery delivery, long now) {
        Map<Header, String> packets = delivery.arriving;
        if (delivery.opaque.isPresent()) {
            if (delivery.to.filter(port -> !parts.fabric.isUp(port)).isPresent()) {
                return Optional.empty();
            }
            return Optional.of("a rule's " + delivery.opaque.get() + " cannot be followed");
        }
        if (!packets.keySet().containsAll(List.of(Header.SOURCE, Header.DESTINATION, Header.PROTOCOL))
                || !PROTOCOLS.containsKey(packets.get(Header.PROTOCOL))) {
            return Optional.of("the rules are not limited to two addresses and to TCP, UDP or ping");
        }
        Connection seen = connection(packets);
        if (!isAllowed(seen, false, delivery, now) && !isAllowed(seen.reverse(), true, delivery, now)) {
            return Optional.of("nothing allows this" + (delivery.inspected ? "" : " on a path without a firewall"));
        }
        boolean fromHolder = parts.deviceFor(seen.source)
                .map(holder -> holder.station)
                .filter(station -> station.port.equals(delivery.from)
                        && station.macText().equalsIgnoreCase(delivery.packets.get(Header.SOURCE_MAC))
                        && station.vlan.toString().equals(delivery.packets.get(Header.VLAN)))
                .isPresent();
        if (!fromHolder) {
            return Optional.of("the sender need not be the device that holds " + seen.source);
        }
        return parts.deviceFor(seen.destination)
                        .map(holder -> holder.station.port)
                        .equals(delivery.to)
                ? Optional.empty()
                : Optional.of("the device that holds " + seen.destination + " is not on that port");
    }

    private boolean isAllowed(Connection connection, boolean reply, Delivery delivery, long now) {
        String echo = delivery.arriving.get(Header.PROTOCOL) + " " + delivery.arriving.get(Header.ICMP_TYPE);
        if (connection.protocol.hasPorts()
                ? connection.destinationPort == Connection.ANY_PORT
                : !(reply ? ECHO_REPLIES : ECHO_REQUESTS).contains(echo)) {
            return false;
        }
        Policy policy = parts.context.policy();
        Verdict verdict = parts.judge.judge(policy, connection, now);
        if (!verdict.allows() || delivery.inspected) {
            return verdict.allows();
        }
        if (verdict.inspection != Inspection.NONE) {
            return parts.connections
                    .find(connection)
                    .filter(known -> known.passage == Passage.BYPASS)
                    .isPresent();
        }
        // A service may answer a connection, but only a proactive one may send to any port.
        return !reply || connection.sourcePort != Connection.ANY_PORT || Planner.isProactive(policy, verdict);
    }

    private static Connection connection(Map<Header, String> packets) {
        Protocol protocol = PROTOCOLS.get(packets.get(Header.PROTOCOL));
        String open = Integer.toString(protocol.hasPorts() ? Connection.ANY_PORT : 0);
        return new Connection(
                protocol,
                IpAddress.valueOf(packets.get(Header.SOURCE)),
                Integer.parseInt(packets.getOrDefault(Header.SOURCE_PORT, open)),
                IpAddress.valueOf(packets.get(Header.DESTINATION)),
                Integer.parseInt(packets.getOrDefault(Header.DESTINATION_PORT, open)));
    }
}
