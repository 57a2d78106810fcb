package org.bulkhead.isolation.access;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.isolation.api.policy.CompactService;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.Router;
import org.bulkhead.isolation.api.policy.StandingRule;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.SourceGuard;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.HashedValue;
import org.onlab.packet.IpAddress;

/**
 * Says who may reach what. The policy is an argument, so that a dry run uses the code that enforces. It trusts the source address, which {@link SourceGuard} has already checked.
 */
@RequiredArgsConstructor
public final class PolicyEvaluator {
    private final BindingTable bindings;
    private final GrantTable grants;
    private final QuarantineTable quarantines;
    private final StandingRuleDevices holders;

    public Decision evaluate(Policy policy, FiveTuple connection, long now) {
        if (isInQuarantine(policy, connection.source) || isInQuarantine(policy, connection.destination)) {
            return Decision.byQuarantine();
        }
        // Next to each other, so that the two look-ups wait for memory together.
        Optional<HashedValue<String>> client = bindings.idAt(connection.source);
        List<CompactService> candidates = policy.entriesFor(connection);
        Inspection inspection = Inspection.NONE;
        for (CompactService candidate : candidates) {
            inspection = candidate.inspection.compareTo(inspection) > 0 ? candidate.inspection : inspection;
        }
        return decide(policy, connection.source, client, candidates, now).under(inspection);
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

    /** Whether the device, or anything behind it, is a source in audit mode. */
    public boolean isInAuditMode(Policy policy, Binding device) {
        return device.addresses().stream().anyMatch(policy::isInAuditMode)
                || policy.routerAt(device.station)
                        .filter(policy::hasAuditModeBehind)
                        .isPresent();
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
        Optional<Decision> granted =
                client.isEmpty() ? Optional.empty() : grants.decision(client.get(), candidates, now);
        if (granted.isPresent()) {
            return granted.get();
        }
        return Decision.byDefault(
                candidates.isEmpty() ? Optional.empty() : Optional.of(candidates.get(0).service),
                policy.isInAuditMode(source));
    }

    /** The services that the device has a grant or a standing rule for, some of them more than once. */
    public Stream<NetworkService> entitlements(Policy policy, Binding device, long now) {
        Stream<String> granted = grants.of(device.id).stream()
                .filter(grant -> grant.expires > now)
                .map(grant -> grant.service);
        Stream<String> standing = Stream.concat(
                        device.addresses().stream()
                                .flatMap(address -> policy.rulesFrom(address).stream()
                                        .filter(rule -> holders.applies(policy, rule, address))),
                        policy.routerAt(device.station).stream()
                                .flatMap(router -> policy.rulesFromBehind(router).stream()))
                .map(rule -> rule.service);
        return Stream.concat(granted, standing).flatMap(name -> policy.service(name).stream());
    }

    private static boolean leadsTo(Policy policy, Router router, Binding device, NetworkService service) {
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
