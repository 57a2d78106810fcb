package org.bulkhead.isolation.review;

import com.google.common.collect.Lists;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.AddressLocation;
import org.bulkhead.isolation.api.policy.Attachment;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.PolicyDocument;
import org.bulkhead.isolation.api.policy.PortRange;
import org.bulkhead.isolation.api.policy.ServiceDocument;
import org.bulkhead.isolation.api.policy.StandingRule;
import org.bulkhead.net.api.FiveTuple;
import org.onlab.packet.IpAddress;
import org.onlab.packet.VlanId;

/** The present policy, plus the services and standing rules that would allow what was answered in audit mode. */
public final class PolicyProposal {
    private static final String DESCRIPTION = "Proposed from what audit mode observed";

    private final Policy policy;
    private final Map<IpAddress, Station> stations;
    private final PolicyDocument document;
    private final Set<String> takenNames = new HashSet<>();
    private final Map<String, String> proposedServices = new HashMap<>();

    private PolicyProposal(Policy policy, Map<IpAddress, Station> stations) {
        this.policy = policy;
        this.stations = stations;
        document = policy.copyOfDocument();
        policy.services.forEach(service -> takenNames.add(service.name.toLowerCase(Locale.ROOT)));
        policy.rules.forEach(rule -> takenNames.add(rule.name.toLowerCase(Locale.ROOT)));
    }

    /** The bindings say where the destinations are plugged in now. */
    public static PolicyDocument of(Policy policy, Collection<Observation> observed, List<Binding> bindings) {
        Map<IpAddress, Station> stations = new HashMap<>();
        bindings.forEach(binding -> binding.addresses().forEach(address -> stations.put(address, binding.station)));
        PolicyProposal proposal = new PolicyProposal(policy, stations);
        SetMultimap<String, IpAddress> sources =
                MultimapBuilder.treeKeys().treeSetValues().build();
        for (Observation observation : observed) {
            FiveTuple connection = observation.connection;
            List<NetworkService> known = policy.servicesFor(connection);
            boolean allowed = policy.rulesFrom(connection.source).stream()
                    .anyMatch(
                            rule -> known.contains(policy.service(rule.service).orElseThrow()));
            if (observation.answered && !allowed) {
                sources.put(known.isEmpty() ? proposal.serviceFor(connection) : known.get(0).name, connection.source);
            }
        }
        sources.asMap().forEach(proposal::addRule);
        return proposal.document;
    }

    private String serviceFor(FiveTuple connection) {
        return proposedServices.computeIfAbsent(connection.target(), target -> {
            ServiceDocument service = new ServiceDocument();
            service.name = freeName(target.replaceAll("[^a-z0-9.]+", "-"));
            service.description = DESCRIPTION;
            service.addresses = List.of(connection.destination.toIpPrefix());
            service.protocols = List.of(connection.protocol);
            if (connection.protocol.hasPorts()) {
                service.ports = List.of(new PortRange(connection.destinationPort, connection.destinationPort));
            }
            locate(service, connection.destination);
            document.services.add(service);
            return service.name;
        });
    }

    private void locate(ServiceDocument service, IpAddress address) {
        AddressLocation location = policy.locationOf(address);
        Optional<Attachment> observed = Optional.ofNullable(stations.get(address))
                .map(station -> new Attachment(station.port, station.vlan, Optional.empty()));
        location.router.ifPresentOrElse(
                router -> service.router = router.name,
                () -> location.attachment.or(() -> observed).ifPresent(at -> {
                    service.attachment = at.port;
                    service.vlan = at.vlan.equals(VlanId.NONE) ? null : at.vlan;
                    service.mac = at.mac.orElse(null);
                }));
    }

    private void addRule(String service, Collection<IpAddress> sources) {
        StandingRule rule = new StandingRule();
        rule.name = freeName("to-" + service.substring(0, Math.min(service.length(), 54)));
        rule.description = DESCRIPTION;
        rule.from = Lists.transform(List.copyOf(sources), IpAddress::toIpPrefix);
        rule.service = service;
        document.rules.add(rule);
    }

    private String freeName(String preferred) {
        String name = preferred;
        for (int suffix = 2; !takenNames.add(name.toLowerCase(Locale.ROOT)); suffix++) {
            name = preferred + "-" + suffix;
        }
        return name;
    }
}
