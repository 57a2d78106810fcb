package org.bulkhead.isolation.access;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.Router;
import org.bulkhead.net.api.Dhcp6Message;
import org.bulkhead.net.api.DhcpMessage;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpPrefix;

/** Splits a range of targets into ranges that a policy treats alike, so that one connection can stand for each. */
public final class TargetSplitter {
    /** Multicast, broadcast and link-local addresses. */
    private static final List<IpPrefix> NOT_ROUTED = Stream.of("224.0.0.0/3", "169.254.0.0/16", "ff00::/8", "fe80::/10")
            .map(IpPrefix::valueOf)
            .collect(Collectors.toList());

    private final Policy policy;
    /** In this order, the prefixes inside a prefix come straight after it. */
    private final NavigableSet<IpPrefix> named =
            new TreeSet<>(Comparator.comparing(IpPrefix::address).thenComparingInt(IpPrefix::prefixLength));

    public TargetSplitter(Policy policy) {
        this.policy = policy;
        named.addAll(NOT_ROUTED);
        named.addAll(policy.networks);
        policy.services.forEach(service -> named.addAll(service.addresses));
        policy.pins.forEach(pin -> named.addAll(pin.addresses));
        for (Router router : policy.routers) {
            named.addAll(router.prefixes);
            router.addresses.forEach(address -> named.add(address.toIpPrefix()));
        }
    }

    /** False for what no grant covers: DHCP, and addresses that are not routed. Takes a result of {@link #split}. */
    public static boolean isGrantable(TargetRange range) {
        return NOT_ROUTED.stream().noneMatch(prefix -> prefix.contains(range.addresses))
                && !(range.protocol == Protocol.UDP
                        && (DhcpMessage.isPort(range.firstPort)
                                || range.addresses.isIp6() && range.firstPort == Dhcp6Message.CLIENT_PORT));
    }

    public Stream<TargetRange> split(TargetRange range) {
        IpPrefix next = named.higher(range.addresses);
        return next != null && range.addresses.contains(next) ? range.halves().flatMap(this::split) : splitPorts(range);
    }

    private Stream<TargetRange> splitPorts(TargetRange range) {
        NavigableSet<Integer> starts = new TreeSet<>(Set.of(range.firstPort, range.lastPort + 1));
        if (range.protocol == Protocol.UDP) {
            starts.addAll(List.of(DhcpMessage.SERVER_PORT, DhcpMessage.CLIENT_PORT + 1));
        }
        if (range.protocol == Protocol.UDP && range.addresses.isIp6()) {
            starts.addAll(List.of(Dhcp6Message.CLIENT_PORT, Dhcp6Message.CLIENT_PORT + 1));
        }
        policy.servicesAt(range.addresses.address()).stream()
                .flatMap(service -> service.portsOf(range.protocol))
                .forEach(ports -> starts.addAll(List.of(ports.first, ports.last + 1)));
        return starts.subSet(range.firstPort, range.lastPort + 1).stream()
                .map(first -> new TargetRange(range.addresses, range.protocol, first, starts.higher(first) - 1));
    }
}
