package org.bulkhead.isolation.review;

import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import com.google.common.net.InetAddresses;
import java.math.BigInteger;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Addresses;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** Finds the sources that a change leaves without a standing rule for the portal or for DNS. */
public final class EssentialRules {
    private static final int DNS_PORT = 53;
    private static final int LISTED = 5;

    private EssentialRules() {}

    public static List<String> warnings(Policy present, Policy next) {
        List<String> warnings = new ArrayList<>();
        lost(present, next, EssentialRules::isPortal)
                .ifPresent(sources -> warnings.add(
                        "no rule opens the portal to all of " + sources + " any more, so users there cannot sign in"));
        lost(present, next, (policy, service) -> service.accepts(Protocol.UDP, DNS_PORT))
                .ifPresent(sources -> warnings.add(
                        "no rule opens DNS to all of " + sources + " any more, so devices there cannot look up names"));
        return warnings;
    }

    private static Optional<String> lost(Policy present, Policy next, BiPredicate<Policy, NetworkService> kind) {
        RangeSet<BigInteger> kept = TreeRangeSet.create();
        sources(next, kind).forEach(prefix -> kept.add(range(prefix)));
        List<String> lost = sources(present, kind)
                .filter(prefix -> !kept.encloses(range(prefix)))
                .map(Addresses::format)
                .distinct()
                .collect(Collectors.toList());
        String more = lost.size() > LISTED ? " and " + (lost.size() - LISTED) + " more" : "";
        return lost.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", Iterables.limit(lost, LISTED)) + more);
    }

    private static Stream<IpPrefix> sources(Policy policy, BiPredicate<Policy, NetworkService> kind) {
        return policy.rules.stream()
                .filter(rule -> kind.test(policy, policy.service(rule.service).orElseThrow()))
                .flatMap(rule -> rule.from.stream());
    }

    /** The policy cannot resolve a host name, so the service's own name decides then. */
    private static boolean isPortal(Policy policy, NetworkService service) {
        if (policy.portal.isEmpty()) {
            return service.name.equalsIgnoreCase("portal");
        }
        URI url = policy.portal.get();
        int usualPort = url.getScheme().equalsIgnoreCase("https") ? 443 : 80;
        if (!service.accepts(Protocol.TCP, url.getPort() < 0 ? usualPort : url.getPort())) {
            return false;
        }
        return InetAddresses.isUriInetAddress(url.getHost())
                ? policy.servicesAt(IpAddress.valueOf(InetAddresses.forUriString(url.getHost())))
                        .contains(service)
                : service.name.toLowerCase(Locale.ROOT).contains("portal");
    }

    /** IPv6 addresses are numbered above all IPv4 addresses. */
    static Range<BigInteger> range(IpPrefix prefix) {
        byte[] octets = prefix.address().toOctets();
        int bits = octets.length * Byte.SIZE;
        BigInteger first = new BigInteger(1, octets).setBit(bits);
        return Range.closedOpen(first, first.add(BigInteger.ONE.shiftLeft(bits - prefix.prefixLength())));
    }
}
