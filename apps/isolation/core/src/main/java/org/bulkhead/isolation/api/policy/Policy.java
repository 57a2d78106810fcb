package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import com.google.common.hash.Hashing;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.PrefixTable;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;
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
    /** Where a denied plain-HTTP request is sent. */
    public final Optional<URI> portal;

    public final List<QosClass> qosClasses;
    /** The only ports that join switches. If there are none, the links that isolation has accepted are used. */
    public final Set<ConnectPoint> trunks;
    /** Equal for policies that mean the same, however they were spelt. */
    public final String etag;

    private final Map<String, NetworkService> servicesByName;
    private final PrefixTable<NetworkService> servicesByAddress = new PrefixTable<>();
    private final PrefixTable<StandingRule> rulesBySource = new PrefixTable<>();
    private final PrefixTable<IpPrefix> audited = new PrefixTable<>();
    private final PrefixTable<IpPrefix> networksByAddress = new PrefixTable<>();
    private final Map<IpAddress, Router> routersByAddress = new HashMap<>();
    private final SetMultimap<MacAddress, ConnectPoint> pinnedMacs = HashMultimap.create();
    private final SetMultimap<Router, StandingRule> rulesWithin = HashMultimap.create();
    private final PrefixTable<AddressLocation> locations;
    private final ServiceIndex serviceIndex;
    private final RuleSources ruleSources;

    private Policy(PolicyDocument document) {
        this.document = document;
        networks = document.networks;
        services = List.copyOf(Lists.transform(document.services, NetworkService::new));
        rules = document.rules;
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
        servicesByName = byName("services", services, service -> service.name);
        services.forEach(service -> service.addresses.forEach(prefix -> servicesByAddress.add(prefix, service)));
        rules.forEach(rule -> rule.from.forEach(prefix -> rulesBySource.add(prefix, rule)));
        routers.forEach(router -> router.addresses.forEach(address -> routersByAddress.put(address, router)));
        auditMode.forEach(prefix -> audited.add(prefix, prefix));
        networks.forEach(prefix -> networksByAddress.add(prefix, prefix));
        locations = indexLocations();
        ruleSources = new RuleSources(rules, networks);
        serviceIndex = new ServiceIndex(services, this::locationOf);
        for (StandingRule rule : rules) {
            rule.from.forEach(
                    source -> locationOf(source.address()).router.ifPresent(router -> rulesWithin.put(router, rule)));
        }
        checkReferences();
        etag = Hashing.sha256()
                .hashString(toJson().toString(), StandardCharsets.UTF_8)
                .toString()
                .substring(0, 20);
    }

    /** Throws an {@link ApiException} that names the first field in error. */
    public static Policy read(JsonNode document) {
        UserInput version = UserInput.of(document).field("version");
        if (version.isPresent() && version.integer(1, Integer.MAX_VALUE) > PolicyDocument.VERSION) {
            throw version.invalid("this release reads policies up to version " + PolicyDocument.VERSION);
        }
        return new Policy(UserInput.of(document).as(PolicyDocument.class));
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

    public boolean isInAuditMode(IpAddress source) {
        return audited.longestMatch(source).isPresent();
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

    public boolean hasAuditModeBehind(Router router) {
        return router.prefixes.stream()
                        .anyMatch(prefix -> !audited.covering(prefix).isEmpty())
                || auditMode.stream()
                        .anyMatch(prefix -> locationOf(prefix.address()).router.equals(Optional.of(router)));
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

    private PrefixTable<AddressLocation> indexLocations() {
        AddressLocations all = new AddressLocations();
        all.put("networks", networks, AddressLocation.ANYWHERE);
        for (int i = 0; i < routers.size(); i++) {
            Router router = routers.get(i);
            all.put("routers[" + i + "].prefixes", router.prefixes, AddressLocation.behind(router));
            pin(all, "routers[" + i + "]", Lists.transform(router.addresses, IpAddress::toIpPrefix), router.attachment);
        }
        for (int i = 0; i < pins.size(); i++) {
            pin(all, "pins[" + i + "]", pins.get(i).addresses, pins.get(i).location());
        }
        for (int i = 0; i < services.size(); i++) {
            NetworkService service = services.get(i);
            if (service.attachment.isPresent()) {
                pin(all, "services[" + i + "]", service.addresses, service.attachment.get());
            }
        }
        return all.toTable();
    }

    private void pin(AddressLocations all, String entry, List<IpPrefix> addresses, Attachment attachment) {
        if (trunks.contains(attachment.port)) {
            throw ApiException.invalid(entry + ".attachment", attachment.port + " is one of the trunks");
        }
        all.put(entry + ".addresses", addresses, AddressLocation.at(attachment));
        attachment.mac.ifPresent(mac -> pinnedMacs.put(mac, attachment.port));
    }

    private void checkReferences() {
        byName("rules", rules, rule -> rule.name);
        for (int i = 0; i < rules.size(); i++) {
            if (!servicesByName.containsKey(rules.get(i).service)) {
                throw ApiException.invalid(
                        "rules[" + i + "].service", "no service is named " + SafeText.quoted(rules.get(i).service));
            }
        }
        Map<String, Router> routersByName = byName("routers", routers, router -> router.name);
        Map<String, QosClass> classesByName = byName("qosClasses", qosClasses, qos -> qos.name);
        for (int i = 0; i < services.size(); i++) {
            Optional<String> unknown = services.get(i).qosClass.filter(name -> !classesByName.containsKey(name));
            if (unknown.isPresent()) {
                throw ApiException.invalid(
                        "services[" + i + "].qosClass", "no class is named " + SafeText.quoted(unknown.get()));
            }
            if (services.get(i).router.isPresent()) {
                checkBehind("services[" + i + "]", services.get(i), routersByName);
            }
        }
        for (int i = 0; i < dhcpServers.size(); i++) {
            AddressLocation location = locationOf(dhcpServers.get(i));
            if (!dhcpServers.get(i).isIp4() || location.attachment.isEmpty() || location.router.isPresent()) {
                throw ApiException.invalid(
                        "dhcpServers[" + i + "]",
                        dhcpServers.get(i) + " must be an IPv4 address to which a pin, a service or a router gives"
                                + " an attachment; for a server behind a relay, name the relay");
            }
        }
    }

    private static void checkBehind(String entry, NetworkService service, Map<String, Router> routersByName) {
        Router router = routersByName.get(service.router.orElseThrow());
        if (router == null) {
            throw ApiException.invalid(
                    entry + ".router", "no router is named " + SafeText.quoted(service.router.get()));
        }
        for (IpPrefix prefix : service.addresses) {
            if (router.prefixes.stream().noneMatch(routed -> routed.contains(prefix))) {
                throw ApiException.invalid(
                        entry + ".addresses", Addresses.format(prefix) + " is not in the prefixes of " + router.name);
            }
        }
    }

    private static <T> Map<String, T> byName(String list, List<T> entries, Function<T, String> name) {
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < entries.size(); i++) {
            if (!seen.add(name.apply(entries.get(i)).toLowerCase(Locale.ROOT))) {
                throw ApiException.invalid(
                        list + "[" + i + "].name", SafeText.quoted(name.apply(entries.get(i))) + " is used twice");
            }
        }
        return entries.stream().collect(Collectors.toMap(name, entry -> entry));
    }
}
