package org.bulkhead.isolation.review;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.bulkhead.isolation.api.policy.AddressLocation;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.StandingRule;
import org.bulkhead.northbound.api.Addresses;
import org.onlab.packet.IpPrefix;

/** Finds what is valid in a policy but probably not meant. */
public final class PolicyLinter {
    private static final int MAX_WARNINGS = 200;
    private static final int MAX_COMPARISONS = 5_000_000;

    private static final int MULTICAST_BITS = 4;

    private final Policy policy;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<Set<NetworkService>> reported = new HashSet<>();
    private long comparisons;

    private PolicyLinter(Policy policy) {
        this.policy = policy;
    }

    public static List<String> warnings(Policy policy) {
        PolicyLinter review = new PolicyLinter(policy);
        if (!policy.auditMode.isEmpty()) {
            review.warnings.add("auditMode: nothing is denied to the sources in it");
        }
        if (policy.auditMode.isEmpty() && policy.document.enforced != null) {
            review.warnings.add("enforced: it has no effect while auditMode is empty");
        }
        policy.services.stream().takeWhile(any -> !review.isOverLimit()).forEach(review::check);
        policy.rules.stream().takeWhile(any -> !review.isOverLimit()).forEach(review::check);
        List<String> found = new ArrayList<>(review.warnings);
        if (review.isOverLimit()) {
            found.add("the review stopped here; there may be more to warn of");
        }
        return found;
    }

    private boolean isOverLimit() {
        return warnings.size() >= MAX_WARNINGS || comparisons >= MAX_COMPARISONS;
    }

    private void check(NetworkService service) {
        for (IpPrefix prefix : service.addresses) {
            AddressLocation location = policy.locationOf(prefix.address());
            if (service.isStream()) {
                return;
            }
            if (prefix.address().isMulticast() && prefix.prefixLength() >= MULTICAST_BITS) {
                warnings.add("service " + service.name
                        + " has a multicast address and no senders, so nothing is carried there");
                return;
            }
            if (service.attachment.isEmpty() && service.router.isEmpty() && location.attachment.isEmpty()) {
                warnings.add("service " + service.name + " has no attachment, so any device that takes "
                        + Addresses.format(prefix) + " first becomes that service");
            }
            for (NetworkService other : policy.servicesCovering(prefix)) {
                comparisons += (long) service.ports.size() * other.ports.size() + 1;
                if (!isOverLimit() && other != service && other.isAt(location) && shareTraffic(service, other)) {
                    report(service, other);
                }
            }
        }
    }

    private void report(NetworkService service, NetworkService other) {
        if (!reported.add(Set.of(service, other))) {
            return;
        }
        if (covers(other, service)) {
            warnings.add(shadowed(service, other));
        } else if (covers(service, other)) {
            warnings.add(shadowed(other, service));
        } else {
            warnings.add("services " + service.name + " and " + other.name
                    + " overlap: a grant for one opens part of the other");
        }
    }

    private void check(StandingRule rule) {
        for (IpPrefix source : rule.from) {
            for (StandingRule other : policy.rulesCovering(source)) {
                comparisons++;
                if (!isOverLimit() && !other.name.equals(rule.name) && other.service.equals(rule.service)) {
                    warnings.add("rule " + rule.name + " is shadowed by rule " + other.name + " for "
                            + Addresses.format(source));
                }
            }
        }
        if (!policy.service(rule.service).orElseThrow().approvers.isEmpty()) {
            warnings.add("rule " + rule.name + " opens " + rule.service + " without the approval that it asks for");
        }
    }

    private static String shadowed(NetworkService narrow, NetworkService wide) {
        return "service " + narrow.name + " is shadowed by " + wide.name + ": a grant for " + wide.name
                + " opens all of it";
    }

    static boolean shareTraffic(NetworkService one, NetworkService other) {
        return one.protocols.stream()
                .anyMatch(protocol -> one.portsOf(protocol)
                        .anyMatch(range -> other.portsOf(protocol).anyMatch(range::overlaps)));
    }

    private static boolean covers(NetworkService wide, NetworkService narrow) {
        return narrow.protocols.stream()
                        .allMatch(protocol -> narrow.portsOf(protocol)
                                .allMatch(part -> wide.portsOf(protocol).anyMatch(all -> all.contains(part))))
                && wide.hostnames.containsAll(narrow.hostnames)
                && narrow.addresses.stream()
                        .allMatch(part -> wide.addresses.stream().anyMatch(all -> all.contains(part)));
    }
}
