package org.bulkhead.isolation.review;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.FrameObservation;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.AddressEntry;
import org.bulkhead.isolation.api.policy.AddressLocation;
import org.bulkhead.isolation.api.policy.Attachment;
import org.bulkhead.isolation.api.policy.EthernetRule;
import org.bulkhead.isolation.api.policy.FrameType;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.PolicyDocument;
import org.bulkhead.isolation.api.policy.PortRange;
import org.bulkhead.isolation.api.policy.ProtocolHelper;
import org.bulkhead.isolation.api.policy.RuleDocument;
import org.bulkhead.isolation.api.policy.ServiceDocument;
import org.bulkhead.isolation.api.policy.StandingRule;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.MembershipReport;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.VlanId;

/** The present policy, plus the entries that would allow what worked in audit mode. */
public final class PolicyProposal {
    private static final String DESCRIPTION = "Proposed from what audit mode observed";

    private static final int MAX_SINGLE_SENDERS = 100;

    private final Policy policy;
    private final Map<IpAddress, Station> stations = new HashMap<>();
    private final PolicyDocument document;
    private final EntryNames names;
    private final Map<String, ServiceDocument> proposed = new HashMap<>();
    /** By service, those who need a rule for it. */
    private final SetMultimap<String, IpPrefix> sources = MultimapBuilder.treeKeys()
            .treeSetValues(Comparator.comparing(IpPrefix::address).thenComparingInt(IpPrefix::prefixLength))
            .build();

    private PolicyProposal(Policy policy, List<Binding> bindings) {
        this.policy = policy;
        document = policy.copyOfDocument();
        names = new EntryNames(document);
        bindings.forEach(binding -> binding.addresses().forEach(address -> stations.put(address, binding.station)));
    }

    /** The bindings say where the destinations are plugged in now. */
    public static PolicyDocument of(
            Policy policy, List<Observation> observed, List<FrameObservation> frames, List<Binding> bindings) {
        PolicyProposal proposal = new PolicyProposal(policy, bindings);
        ListMultimap<Observation.Kind, FiveTuple> worked = ArrayListMultimap.create();
        observed.stream().filter(seen -> seen.answered).forEach(seen -> worked.put(seen.kind, seen.connection));
        worked.get(Observation.Kind.CONNECTION).forEach(proposal::addConnection);
        ListMultimap<IpAddress, FiveTuple> joins =
                Multimaps.index(worked.get(Observation.Kind.JOIN), join -> join.destination);
        worked.get(Observation.Kind.STREAM)
                .forEach(stream -> proposal.addStream(stream, joins.get(stream.destination)));
        joins.values()
                .forEach(join -> policy.streamsTo(join.destination)
                        .forEach(known -> proposal.open(known.name, join.source.toIpPrefix())));
        proposal.sources.asMap().forEach(proposal::addRule);
        proposal.addFrames(frames);
        return proposal.document;
    }

    private void addConnection(FiveTuple connection) {
        List<NetworkService> known = policy.servicesFor(connection);
        if (known.isEmpty()) {
            open(
                    proposed.computeIfAbsent(connection.target(), target -> locate(newService(connection), connection))
                            .name,
                    connection.source.toIpPrefix());
        } else if (known.stream().noneMatch(service -> isOpen(service.name, connection.source.toIpPrefix()))) {
            open(known.get(0).name, connection.source.toIpPrefix());
        }
    }

    /** Its receivers are those that joined. Nobody joins a broadcast, so that is for all of its sender's network. */
    private void addStream(FiveTuple stream, List<FiveTuple> joins) {
        String name = policy.streamsTo(stream.destination).stream()
                .filter(known ->
                        known.accepts(stream.protocol, stream.destinationPort) && known.isSentBy(stream.source))
                .map(known -> known.name)
                .findFirst()
                .orElseGet(() -> {
                    ServiceDocument service =
                            proposed.computeIfAbsent("to all, " + stream.target(), target -> newService(stream));
                    service.senders = Stream.concat(
                                    service.senders.stream(), Stream.of(senderFor(service, stream.source)))
                            .distinct()
                            .collect(Collectors.toList());
                    return service.name;
                });
        if (MembershipReport.isNeededFor(stream.destination)) {
            joins.forEach(join -> open(name, join.source.toIpPrefix()));
        } else {
            open(name, networkOf(stream.source));
        }
    }

    /** A list has room for only so many, and every desktop sends some broadcasts. */
    private AddressEntry senderFor(ServiceDocument service, IpAddress source) {
        return AddressEntry.of(service.senders.size() < MAX_SINGLE_SENDERS ? source.toIpPrefix() : networkOf(source));
    }

    private IpPrefix networkOf(IpAddress address) {
        return policy.networkOf(address).orElse(IpPrefix.valueOf(address, 0));
    }

    private void open(String service, IpPrefix source) {
        if (!isOpen(service, source)) {
            sources.put(service, source);
        }
    }

    private boolean isOpen(String service, IpPrefix source) {
        Stream<StandingRule> byType =
                Stream.ofNullable(stations.get(source.address())).flatMap(station -> policy.rulesOf(station).stream());
        return Stream.concat(policy.rulesCovering(source).stream(), byType)
                .anyMatch(rule -> rule.service.equals(service));
    }

    private ServiceDocument newService(FiveTuple connection) {
        ServiceDocument service = new ServiceDocument();
        service.name = names.take(connection.target());
        service.description = DESCRIPTION;
        service.addresses = List.of(AddressEntry.of(connection.destination));
        service.protocols = List.of(connection.protocol);
        if (connection.protocol.hasPorts()) {
            service.ports = List.of(new PortRange(connection.destinationPort, connection.destinationPort));
        }
        document.services.add(service);
        return service;
    }

    private ServiceDocument locate(ServiceDocument service, FiveTuple connection) {
        service.helper = ProtocolHelper.usualFor(connection).orElse(null);
        AddressLocation location = policy.locationOf(connection.destination);
        Optional<Attachment> observed = Optional.ofNullable(stations.get(connection.destination))
                .map(station -> new Attachment(station.port, station.vlan, Optional.empty()));
        location.router.ifPresentOrElse(
                router -> service.router = router.name,
                () -> location.attachment.or(() -> observed).ifPresent(at -> {
                    service.attachment = at.port;
                    service.vlan = at.vlan.equals(VlanId.NONE) ? null : at.vlan;
                    service.mac = at.mac.orElse(null);
                }));
        return service;
    }

    private void addRule(String service, Collection<IpPrefix> from) {
        RuleDocument rule = new RuleDocument();
        rule.name = names.take("to-" + service);
        rule.description = DESCRIPTION;
        rule.from = from.stream().map(AddressEntry::of).collect(Collectors.toList());
        rule.service = service;
        document.rules.add(rule);
    }

    /** For each type, one rule for those that sent to a group address, and one for the pairs of the others. */
    private void addFrames(List<FrameObservation> observed) {
        Predicate<FrameObservation> toAll = seen -> FrameType.isGroup(seen.destination);
        List<FrameObservation> missing = observed.stream()
                .filter(seen -> policy.ethernetRules(seen.type, seen.source).stream()
                        .noneMatch(rule -> rule.to.isEmpty() || rule.to.contains(seen.destination)))
                .collect(Collectors.toList());
        Multimaps.index(missing, seen -> "frames-" + seen.type + (toAll.test(seen) ? "-to-all" : ""))
                .asMap()
                .forEach((name, alike) -> {
                    EthernetRule rule = new EthernetRule();
                    rule.name = names.take(name);
                    rule.description = DESCRIPTION;
                    rule.type = alike.iterator().next().type;
                    rule.from =
                            alike.stream().map(seen -> seen.source).distinct().collect(Collectors.toList());
                    rule.to = alike.stream()
                            .filter(toAll.negate())
                            .map(seen -> seen.destination)
                            .distinct()
                            .collect(Collectors.toList());
                    document.ethernetRules.add(rule);
                });
    }
}
