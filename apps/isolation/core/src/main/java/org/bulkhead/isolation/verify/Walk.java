package org.bulkhead.isolation.verify;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bulkhead.common.Problem;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/**
 * Follows every packet that a host could send through the rules that the switches hold. It follows sets of packets,
 * which narrow at each rule, and errs towards finding a delivery that a mask or several rules together would prevent.
 */
public final class Walk {
    /** Wide rules on many switches multiply. This is far beyond what exact ones take. */
    private static final int MAX_STEPS = 20_000_000;

    private final Wiring wiring;
    private final Map<DeviceId, HeldTable> tables = new HashMap<>();
    private final List<Delivery> deliveries = new ArrayList<>();
    private int steps;

    private Walk(Wiring wiring) {
        this.wiring = wiring;
    }

    public static List<Delivery> through(Map<DeviceId, List<HeldRule>> rules, Wiring wiring) {
        Walk walk = new Walk(wiring);
        rules.forEach((device, held) -> walk.tables.put(device, new HeldTable(held)));
        for (ConnectPoint port : wiring.accessPorts) {
            walk.enter(port, new Packets(port, new EnumMap<>(Header.class), null, false, List.of(), Set.of()));
        }
        return walk.deliveries;
    }

    private void enter(ConnectPoint in, Packets packets) {
        HeldTable table = tables.get(in.deviceId());
        if (table == null || packets.visited.contains(in)) {
            return;
        }
        table.taking(packets.asSeenAt(in))
                .filter(rule -> !rule.outputs.isEmpty() || rule.opaque != null)
                .forEach(rule -> {
                    if (++steps > MAX_STEPS) {
                        throw Problem.unavailable("the switches' rules branch too often to be followed");
                    }
                    Map<Header, String> taken = packets.asSeenAt(in);
                    taken.putAll(rule.match);
                    if (table.taking(taken)
                            .noneMatch(other -> other.priority > rule.priority && other.takesAll(taken))) {
                        leave(in, rule, packets.after(rule, in));
                    }
                });
    }

    private void leave(ConnectPoint in, HeldRule rule, Packets packets) {
        if (rule.opaque != null) {
            deliveries.add(packets.deliveredTo(null));
            return;
        }
        for (PortNumber port : rule.outputs) {
            ConnectPoint out = port.equals(PortNumber.IN_PORT) ? in : new ConnectPoint(in.deviceId(), port);
            if (wiring.firewalls.containsKey(out)) {
                enter(wiring.firewalls.get(out), packets.inspected());
            } else if (wiring.links.containsKey(out)) {
                enter(wiring.links.get(out), packets);
            } else if (wiring.accessPorts.contains(out) && !port.equals(in.port())) {
                deliveries.add(packets.deliveredTo(out));
            }
        }
    }

    private static final class Packets {
        final ConnectPoint from;
        final Map<Header, String> sent;
        /** Null while they have the tag that they were sent with. */
        final String vlan;

        final boolean inspected;
        final List<HeldRule> rules;
        final Set<ConnectPoint> visited;

        Packets(
                ConnectPoint from,
                Map<Header, String> sent,
                String vlan,
                boolean inspected,
                List<HeldRule> rules,
                Set<ConnectPoint> visited) {
            this.from = from;
            this.sent = sent;
            this.vlan = vlan;
            this.inspected = inspected;
            this.rules = rules;
            this.visited = visited;
        }

        Map<Header, String> asSeenAt(ConnectPoint in) {
            Map<Header, String> seen = new EnumMap<>(sent);
            seen.put(Header.IN_PORT, Long.toString(in.port().toLong()));
            if (vlan != null) {
                seen.put(Header.VLAN, vlan);
            }
            return seen;
        }

        Packets after(HeldRule rule, ConnectPoint in) {
            Map<Header, String> narrowed = new EnumMap<>(sent);
            rule.match.forEach((field, value) -> {
                if (field != Header.IN_PORT && (field != Header.VLAN || vlan == null)) {
                    narrowed.put(field, value);
                }
            });
            return new Packets(
                    from,
                    narrowed,
                    rule.newVlan == null ? vlan : rule.newVlan,
                    inspected,
                    ImmutableList.<HeldRule>builder().addAll(rules).add(rule).build(),
                    Sets.union(visited, Set.of(in)));
        }

        Packets inspected() {
            return new Packets(from, sent, vlan, true, rules, visited);
        }

        Delivery deliveredTo(ConnectPoint port) {
            return new Delivery(from, sent, port, inspected, rules);
        }
    }
}
