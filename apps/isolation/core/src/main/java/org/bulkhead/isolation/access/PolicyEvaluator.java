package org.bulkhead.isolation.access;

import com.google.common.collect.Streams;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.isolation.api.policy.AddressLocation;
import org.bulkhead.isolation.api.policy.CompactService;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.ProtocolHelper;
import org.bulkhead.isolation.api.policy.QuarantineTerms;
import org.bulkhead.isolation.api.policy.Router;
import org.bulkhead.isolation.api.policy.StandingRule;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.SourceGuard;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.HashedValue;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/**
 * Says who may reach what. The policy is an argument, so that a dry run uses the code that enforces. It trusts the source address, which {@link SourceGuard} has already checked.
 */
@RequiredArgsConstructor
public final class PolicyEvaluator {
    private static final List<IpPrefix> PRIVATE = Stream.of(
                    "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")
            .map(IpPrefix::valueOf)
            .collect(Collectors.toList());

    private final BindingTable bindings;
    private final GrantTable grants;
    private final QuarantineTable quarantines;
    private final StandingRuleDevices holders;
    private final RelatedConnectionTable related;
    private final DnsAnswerTable answers;

    /** For a dry run. */
    public PolicyEvaluator with(GrantTable otherGrants, StandingRuleDevices otherHolders) {
        return new PolicyEvaluator(bindings, otherGrants, quarantines, otherHolders, related, answers);
    }

    public Decision evaluate(Policy policy, FiveTuple connection, long now) {
        if (isInQuarantine(policy, connection.destination)) {
            return Decision.byQuarantine();
        }
        // Next to each other, so that the two look-ups wait for memory together.
        Optional<HashedValue<String>> client = bindings.idAt(connection.source);
        List<CompactService> candidates = policy.entriesFor(connection);
        Inspection inspection = Inspection.NONE;
        for (CompactService candidate : candidates) {
            inspection = candidate.inspection.compareTo(inspection) > 0 ? candidate.inspection : inspection;
        }
        if (isInQuarantine(policy, connection.source)) {
            return fromQuarantine(policy, connection, candidates, now).under(inspection);
        }
        Decision decision = decide(policy, connection.source, client, candidates, now);
        // What a firewall must see is opened only by its own service.
        return decision.decidedBy.isPresent() || inspection != Inspection.NONE
                ? decision.under(inspection)
                : byRelation(policy, connection, now).orElse(decision);
    }

    /** The grant or rule by which a device may use a service from any of its addresses: the one that lasts longest. */
    public Optional<Decision> entitlement(Policy policy, Binding device, NetworkService service, long now) {
        List<CompactService> only = List.of(CompactService.of(service));
        return device.addresses().stream()
                .map(address -> decide(policy, address, bindings.idAt(address), only, now))
                .filter(decision -> decision.decidedBy.isPresent())
                .max(Comparator.comparingLong(decision -> decision.until));
    }

    /** A name for the destination that the device has from a trusted resolver, and that opens a service which it may use. */
    public Optional<String> allowingHostname(Policy policy, FiveTuple connection, long now) {
        return bindings.deviceFor(policy, connection.source).stream()
                .flatMap(device -> answers.namesOf(device.id, connection.destination, now))
                .filter(name -> byHostname(policy, connection, name, now).isPresent())
                .findAny();
    }

    /** The helper that reads a connection with this decision. In audit mode that goes by the port, unless a service names one. */
    public Optional<ProtocolHelper> helperOf(Policy policy, FiveTuple connection, Decision decision) {
        if (!decision.allows() || decision.inspection != Inspection.NONE) {
            return Optional.empty();
        }
        Optional<ProtocolHelper> named = policy.hasHelpers()
                ? policy.servicesFor(connection).stream()
                        .flatMap(service -> service.helper.stream())
                        .findFirst()
                : Optional.empty();
        return named.isEmpty() && decision.basis == Decision.Basis.AUDIT ? ProtocolHelper.usualFor(connection) : named;
    }

    public Optional<FiveTuple> controlOf(FiveTuple connection) {
        return related.find(connection).flatMap(each -> each.control);
    }

    public boolean isRelated(FiveTuple connection) {
        return related.find(connection).isPresent();
    }

    /** Whether the device may use some service at the address, or needs it as its gateway to one. */
    public boolean mayReach(Policy policy, Binding device, IpAddress address, long now) {
        List<NetworkService> services = policy.servicesAt(address);
        Optional<Router> router = policy.routerWith(address);
        return entitlements(policy, device, now)
                .anyMatch(service -> services.contains(service)
                        || router.isPresent() && leadsTo(policy, router.get(), device, service));
    }

    /** Says so if a standing rule covers the source and one of these services, but is not for the source's device. */
    public Optional<String> withheldRule(Policy policy, IpAddress source, List<NetworkService> services) {
        return policy.rulesFrom(source).stream()
                .filter(rule -> !holders.applies(policy, rule, source))
                .filter(rule -> services.stream().anyMatch(service -> service.name.equals(rule.service)))
                .findFirst()
                .map(rule -> "rule " + rule.name + " covers " + source + ", but "
                        + holders.of(source)
                                .map(holder -> "is for " + holder.station)
                                .orElse("no device had that address when the rule was saved")
                        + "; pin the address to the device that should have it");
    }

    /** Whether the device would send through this router what is for the address. */
    public boolean goesThrough(Policy policy, Router router, Binding device, IpAddress address) {
        return policy.locationOf(address)
                .router
                .map(router::equals)
                .orElseGet(() -> isInAnotherNetwork(policy, device, address));
    }

    public boolean isInQuarantine(Binding device) {
        return quarantines.holds(device.station.mac);
    }

    public boolean isInQuarantine(Policy policy, IpAddress address) {
        return !quarantines.isEmpty()
                && bindings.holderOf(policy.nextHop(address))
                        .filter(this::isInQuarantine)
                        .isPresent();
    }

    /** No grant counts, nor audit mode, nor anything for the hosts behind a router in quarantine. */
    private Decision fromQuarantine(Policy policy, FiveTuple connection, List<CompactService> candidates, long now) {
        List<CompactService> spared = candidates.stream()
                .filter(candidate -> QuarantineTerms.spare(policy, connection, candidate.service))
                .collect(Collectors.toList());
        Decision decision = decide(policy, connection.source, Optional.empty(), spared, now);
        return decision.basis == Decision.Basis.RULE
                        && bindings.holderOf(connection.source).isPresent()
                ? decision
                : Decision.byQuarantine();
    }

    private Optional<Decision> byRelation(Policy policy, FiveTuple connection, long now) {
        Optional<RelatedConnection> known = related.find(connection);
        Optional<FiveTuple> control = known.flatMap(each -> each.control).filter(each -> !isRelated(each));
        if (control.isPresent()) {
            return Optional.of(evaluate(policy, control.get(), now))
                    .filter(decision ->
                            helperOf(policy, control.get(), decision).isPresent());
        }
        if (!policy.hasHostnames()) {
            return Optional.empty();
        }
        return known.flatMap(each -> each.hostname)
                .flatMap(name -> byHostname(policy, connection, name, now))
                .or(() -> allowingHostname(policy, connection, now)
                        .flatMap(name -> byHostname(policy, connection, name, now)));
    }

    /** Whoever owns a name below a wildcard chooses its addresses, so a wildcard opens no private one. */
    private Optional<Decision> byHostname(Policy policy, FiveTuple connection, String name, long now) {
        AddressLocation location = policy.locationOf(connection.destination);
        List<CompactService> candidates = policy.servicesNamed(name).stream()
                .filter(service ->
                        service.isAt(location) && service.accepts(connection.protocol, connection.destinationPort))
                .filter(service -> service.hostnames.contains(name)
                        || PRIVATE.stream().noneMatch(prefix -> prefix.contains(connection.destination)))
                .map(CompactService::of)
                .collect(Collectors.toList());
        return Optional.of(decide(policy, connection.source, bindings.idAt(connection.source), candidates, now))
                .filter(decision -> decision.decidedBy.isPresent());
    }

    private Decision decide(
            Policy policy,
            IpAddress source,
            Optional<HashedValue<String>> client,
            List<CompactService> candidates,
            long now) {
        for (StandingRule rule : policy.rulesFrom(source)) {
            for (CompactService candidate : candidates) {
                if (candidate.service.equals(rule.service) && holders.applies(policy, rule, source)) {
                    return Decision.byRule(rule.name, rule.service);
                }
            }
        }
        if (policy.hasDevices()) {
            for (StandingRule rule : bindings.holderOf(source)
                    .map(device -> policy.rulesOf(device.station))
                    .orElse(List.of())) {
                if (candidates.stream().anyMatch(candidate -> candidate.service.equals(rule.service))) {
                    return Decision.byRule(rule.name, rule.service);
                }
            }
        }
        Optional<Decision> granted =
                client.isEmpty() ? Optional.empty() : grants.decision(client.get(), candidates, now);
        if (granted.isPresent()) {
            return granted.get();
        }
        return Decision.byDefault(
                candidates.isEmpty() ? Optional.empty() : Optional.of(candidates.get(0).service),
                bindings.isInAuditMode(policy, source));
    }

    /** The services that the device has a grant or a standing rule for, some of them more than once. */
    public Stream<NetworkService> entitlements(Policy policy, Binding device, long now) {
        Stream<String> granted = grants.of(device.id).stream()
                .filter(grant -> grant.expires > now)
                .map(grant -> grant.service);
        Stream<String> standing = Streams.concat(
                        policy.rulesOf(device.station).stream(),
                        device.addresses().stream()
                                .flatMap(address -> policy.rulesFrom(address).stream()
                                        .filter(rule -> holders.applies(policy, rule, address))),
                        policy.routerAt(device.station).stream()
                                .flatMap(router -> policy.rulesFromBehind(router).stream()))
                .map(rule -> rule.service);
        return Stream.concat(granted, standing).flatMap(name -> policy.service(name).stream());
    }

    private static boolean leadsTo(Policy policy, Router router, Binding device, NetworkService service) {
        if (service.isStream()) {
            return false;
        }
        if (service.router.isPresent()) {
            return service.router.get().equals(router.name);
        }
        return service.addresses.stream().anyMatch(prefix -> isInAnotherNetwork(policy, device, prefix.address()));
    }

    /** A device hands its gateway also what is for another network of the campus. */
    private static boolean isInAnotherNetwork(Policy policy, Binding device, IpAddress address) {
        return device.addresses().stream()
                .filter(own -> own.version() == address.version())
                .anyMatch(own -> !policy.networkOf(own).equals(policy.networkOf(address)));
    }
}
