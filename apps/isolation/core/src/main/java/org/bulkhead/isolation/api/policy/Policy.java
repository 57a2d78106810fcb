package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import com.google.common.hash.Hashing;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import lombok.Getter;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.PrefixTable;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.InputErrors;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** The operator's description of the campus, checked and indexed. Nothing in it may be changed: it is replaced whole. */
public final class Policy {
    public static final int MAX_BYTES = 64 << 20;
    public static final Policy EMPTY = read(Json.object());

    public final PolicyDocument document;
    public final List<IpPrefix> networks;
    public final List<NetworkService> services;
    public final List<StandingRule> rules;
    public final List<PolicyDocument.Pin> pins;
    public final List<Router> routers;
    public final List<IpAddress> dhcpServers;
    /** Sources whose connections are let through and recorded instead of denied. */
    public final List<IpPrefix> auditMode;

    public final AuditScope audit;
    /** Where a denied plain-HTTP request is sent. */
    public final Optional<URI> portal;

    public final List<QosClass> qosClasses;
    /** The only ports that join switches. If there are none, the links that isolation has accepted are used. */
    public final Set<ConnectPoint> trunks;
    /** Equal for policies that mean the same, however they were spelt. */
    public final String etag;

    @Getter
    private final boolean hasHelpers;

    private final Map<String, NetworkService> servicesByName = new HashMap<>();
    private final PrefixTable<NetworkService> servicesByAddress = new PrefixTable<>();
    private final PrefixTable<StandingRule> rulesBySource = new PrefixTable<>();

    private final PrefixTable<IpPrefix> networksByAddress = new PrefixTable<>();
    private final Map<IpAddress, Router> routersByAddress = new HashMap<>();
    private final SetMultimap<MacAddress, ConnectPoint> pinnedMacs;
    private final SetMultimap<Router, StandingRule> rulesWithin = HashMultimap.create();
    private final PrefixTable<AddressLocation> locations;
    private final ServiceIndex serviceIndex;
    private final RuleSources ruleSources;

    private final HostnameIndex hostnameIndex;

    private final AddressSets addressSets;
    private final Map<TestDocument, List<IpPrefix>> testSources = new HashMap<>();
    private final Map<MacAddress, DeviceDocument> devicesByMac = new HashMap<>();
    private final ListMultimap<String, StandingRule> rulesByDeviceType = ArrayListMultimap.create();
    private final SetMultimap<MacAddress, EthernetRule> ethernetRulesBySender = LinkedHashMultimap.create();
    private final Gateways gateways;

    private Policy(PolicyDocument document) {
        InputErrors errors = new InputErrors();
        this.document = document;
        networks = document.networks;
        addressSets = new AddressSets(document, errors);
        services = readServices();
        rules = readRules();
        pins = document.pins;
        routers = List.copyOf(Lists.transform(
                document.routers,
                each -> new Router(
                        each.name,
                        each.addresses,
                        Attachment.of(each.attachment, each.vlan, each.mac),
                        each.prefixes)));
        dhcpServers = document.dhcpServers;
        auditMode = document.auditMode;
        portal = Optional.ofNullable(document.portal).map(URI::create);
        trunks = ImmutableSet.copyOf(document.trunks);
        qosClasses = document.qosClasses;
        services.forEach(service -> servicesByName.putIfAbsent(service.name, service));
        services.forEach(service -> service.addresses.forEach(prefix -> servicesByAddress.add(prefix, service)));
        rules.forEach(rule -> rule.from.forEach(prefix -> rulesBySource.add(prefix, rule)));
        routers.forEach(router -> router.addresses.forEach(address -> routersByAddress.put(address, router)));
        audit = new AuditScope(this);
        networks.forEach(prefix -> networksByAddress.add(prefix, prefix));
        document.devices.forEach(device -> devicesByMac.put(device.mac, device));
        rules.forEach(rule -> rule.deviceTypes.forEach(type -> rulesByDeviceType.put(type, rule)));
        document.ethernetRules.forEach(rule -> rule.from.forEach(mac -> ethernetRulesBySender.put(mac, rule)));
        gateways = new Gateways(this);
        hostnameIndex = new HostnameIndex(services);
        hasHelpers = services.stream().anyMatch(service -> service.helper.isPresent());
        AddressLocations placed = new AddressLocations(this, errors);
        locations = placed.toTable();
        pinnedMacs = placed.pinnedMacs;
        ruleSources = new RuleSources(rules, networks);
        serviceIndex = new ServiceIndex(services, this::locationOf);
        for (StandingRule rule : rules) {
            rule.from.forEach(
                    source -> locationOf(source.address()).router.ifPresent(router -> rulesWithin.put(router, rule)));
        }
        PolicyChecker.forEach(
                "tests",
                document.tests,
                (entry, test) -> testSources.put(test, addressSets.expand(entry + ".from", test.from)));
        new PolicyChecker(this, errors).check();
        errors.throwIfAny();
        etag = Hashing.sha256()
                .hashString(toJson().toString(), StandardCharsets.UTF_8)
                .toString()
                .substring(0, 20);
    }

    /** For what Bulkhead has written. {@link PolicyFile} reads a user's document, and finds all its errors. */
    public static Policy read(JsonNode document) {
        return read(UserInput.of(document));
    }

    static Policy read(UserInput document) {
        UserInput version = document.field("version");
        if (version.isPresent() && version.integer(1, Integer.MAX_VALUE) > PolicyDocument.VERSION) {
            throw version.invalid("this release reads policies up to version " + PolicyDocument.VERSION);
        }
        return new Policy(document.as(PolicyDocument.class));
    }

    /** The canonical document, which the caller may edit and {@link #read} again. */
    public ObjectNode toJson() {
        return (ObjectNode) Json.tree(document);
    }

    /** A copy of the document, for the caller to change. */
    public PolicyDocument copyOfDocument() {
        return UserInput.of(toJson()).as(PolicyDocument.class);
    }

    public Policy edit(Consumer<PolicyDocument> change) {
        PolicyDocument copy = copyOfDocument();
        change.accept(copy);
        return read(Json.tree(copy));
    }

    public Optional<NetworkService> service(String name) {
        return Optional.ofNullable(servicesByName.get(name));
    }

    public List<NetworkService> servicesAt(IpAddress address) {
        return servicesOf(serviceIndex.at(address));
    }

    /** The services that the connection is to, most specific address first. */
    public List<NetworkService> servicesFor(FiveTuple connection) {
        return servicesOf(entriesFor(connection));
    }

    /** The same as compact entries, for the fast path. */
    public List<CompactService> entriesFor(FiveTuple connection) {
        return serviceIndex.to(connection);
    }

    /** Takes a name in lower case, without a final dot. */
    public List<NetworkService> servicesNamed(String hostname) {
        return hostnameIndex.servicesNamed(hostname);
    }

    public boolean hasHostnames() {
        return !hostnameIndex.isEmpty();
    }

    /** The services that are streams to this multicast or broadcast address. */
    public List<NetworkService> streamsTo(IpAddress group) {
        return servicesByAddress.covering(group).stream()
                .filter(NetworkService::isStream)
                .collect(Collectors.toList());
    }

    public List<IpPrefix> sourcesOf(TestDocument test) {
        return testSources.get(test);
    }

    public Set<String> deviceTypesOf(TestDocument test) {
        return addressSets.deviceTypesIn(test.from);
    }

    /** The rules that a confirmed device has by its type. */
    public List<StandingRule> rulesOf(Station station) {
        DeviceDocument device = devicesByMac.get(station.mac);
        return device != null && device.location().admits(station) ? rulesByDeviceType.get(device.type) : List.of();
    }

    /** The router's address in this one's network, if traffic between networks goes through routers. */
    public Optional<IpAddress> gatewayOf(IpAddress address) {
        return gateways.of(address);
    }

    public List<EthernetRule> ethernetRules(FrameType type, MacAddress sender) {
        return ethernetRulesBySender.get(sender).stream()
                .filter(rule -> rule.type.equals(type))
                .collect(Collectors.toList());
    }

    public boolean hasDevices() {
        return !devicesByMac.isEmpty();
    }

    /** The router's addresses by which a packet leaves the one's network and enters the other's. Empty if it goes directly. */
    public List<IpAddress> gatewaysBetween(IpAddress source, IpAddress destination) {
        return gateways.between(source, destination);
    }

    public List<StandingRule> rulesFrom(IpAddress source) {
        return rulesBySource.covering(source);
    }

    public boolean isForWholeNetwork(StandingRule rule, IpAddress source) {
        return ruleSources.covers(rule, source, ruleSources::isWhole);
    }

    public boolean isForRange(StandingRule rule, IpAddress source) {
        return ruleSources.covers(rule, source, prefix -> !Addresses.isSingle(prefix));
    }

    /** The rules' sources that cover the address and less than a network. None if the policy places the address. */
    public Set<IpPrefix> partialSourcesOf(IpAddress address) {
        return locationOf(address).attachment.isPresent() ? Set.of() : ruleSources.partial(address);
    }

    /** The longest prefix decides. A policy that lists no networks leaves all other addresses to first use. */
    public AddressLocation locationOf(IpAddress address) {
        return locations
                .longestMatch(address)
                .orElse(networks.isEmpty() ? AddressLocation.ANYWHERE : AddressLocation.NOWHERE);
    }

    /** The address on the campus that takes frames for this one: itself, or that of the router it is behind. */
    public IpAddress nextHop(IpAddress address) {
        return locationOf(address)
                .router
                .map(router -> router.gatewayFor(address))
                .orElse(address);
    }

    public Optional<IpPrefix> networkOf(IpAddress address) {
        return networksByAddress.longestMatch(address);
    }

    public Optional<Router> routerWith(IpAddress ownAddress) {
        return Optional.ofNullable(routersByAddress.get(ownAddress));
    }

    public Optional<Router> routerAt(Station station) {
        return routers.stream()
                .filter(router -> router.attachment.admits(station))
                .findFirst();
    }

    /** The standing rules that may apply to hosts behind a router, for which that router must find the services. */
    public Set<StandingRule> rulesFromBehind(Router router) {
        Set<StandingRule> found = new HashSet<>(rulesWithin.get(router));
        router.prefixes.forEach(prefix -> found.addAll(rulesCovering(prefix)));
        return found;
    }

    /** False if the station's MAC address is pinned to other ports. */
    public boolean admitsMac(Station station) {
        return !pinnedMacs.containsKey(station.mac) || pinnedMacs.containsEntry(station.mac, station.port);
    }

    public List<NetworkService> servicesCovering(IpPrefix prefix) {
        return servicesByAddress.covering(prefix);
    }

    public List<StandingRule> rulesCovering(IpPrefix prefix) {
        return rulesBySource.covering(prefix);
    }

    private List<NetworkService> servicesOf(List<CompactService> found) {
        return new ArrayList<>(Lists.transform(found, candidate -> services.get(candidate.index)));
    }

    private List<NetworkService> readServices() {
        List<NetworkService> all = new ArrayList<>();
        PolicyChecker.forEach("services", document.services, (entry, service) -> {
            List<IpPrefix> senders = addressSets.expand(entry + ".senders", service.senders);
            all.add(new NetworkService(service, addressSets.expand(entry + ".addresses", service.addresses), senders));
        });
        return List.copyOf(all);
    }

    private List<StandingRule> readRules() {
        List<StandingRule> all = new ArrayList<>();
        PolicyChecker.forEach(
                "rules",
                document.rules,
                (entry, rule) -> rule.serviceNames()
                        .forEach(service -> all.add(new StandingRule(
                                rule.name,
                                addressSets.expand(entry + ".from", rule.from),
                                addressSets.deviceTypesIn(rule.from),
                                service))));
        return List.copyOf(all);
    }
}
