package org.bulkhead.isolation.engine;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.ObservationTable;
import org.bulkhead.isolation.access.StandingRuleDevices;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.AddressLocation;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Addresses;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** Finds where a policy disagrees with the network as it is now, so that something would stop working. */
@RequiredArgsConstructor
final class OutageWarnings {
    private static final int MAX_OF_A_KIND = 50;

    private final EngineContext context;
    private final Topology topology;
    private final BindingTable bindings;
    private final ObservationTable observations;

    List<String> find(Policy next, StandingRuleDevices holders) {
        List<String> all = new ArrayList<>();
        for (Stream<String> kind : List.of(
                attachments(next),
                misplacedDevices(next),
                unusedLinks(next),
                rulesWithoutDevice(next, holders),
                oneWayTraffic(next))) {
            List<String> found = kind.distinct().collect(Collectors.toList());
            all.addAll(found.subList(0, Math.min(found.size(), MAX_OF_A_KIND)));
            if (found.size() > MAX_OF_A_KIND) {
                all.add("and " + (found.size() - MAX_OF_A_KIND) + " more like the last");
            }
        }
        return all;
    }

    private Stream<String> attachments(Policy next) {
        return Streams.concat(
                next.services.stream()
                        .flatMap(service -> service.attachment.stream()
                                .flatMap(at -> serverPort(next, "service " + service.name, at.port))),
                next.routers.stream()
                        .flatMap(router -> serverPort(next, "router " + router.name, router.attachment.port)),
                next.pins.stream()
                        .flatMap(pin ->
                                unknownSwitch("the pin of " + Addresses.format(pin.addresses.get(0)), pin.attachment)
                                        .stream()),
                next.trunks.stream().flatMap(port -> unknownSwitch("a trunk", port).stream()),
                next.document.devices.stream()
                        .flatMap(device -> unknownSwitch("device " + device.name, device.attachment).stream()));
    }

    private Stream<String> serverPort(Policy next, String what, ConnectPoint port) {
        Optional<String> warning = unknownSwitch(what, port);
        if (warning.isEmpty() && next.trunks.isEmpty() && topology.links().containsKey(port)) {
            warning = Optional.of(what + " is on " + port + ", which is a link to another switch");
        } else if (warning.isEmpty() && !topology.isUp(port)) {
            warning = Optional.of(what + " is on " + port + ", which is down or does not exist");
        }
        return warning.stream();
    }

    private Optional<String> unknownSwitch(String what, ConnectPoint port) {
        return topology.switches().contains(port.deviceId())
                ? Optional.empty()
                : Optional.of(what + " is on " + port + ", an unknown switch: none with that id has connected");
    }

    private Stream<String> misplacedDevices(Policy next) {
        return bindings.all().stream()
                .flatMap(device -> device.addresses().stream()
                        .flatMap(address -> violation(next, address, device.station).stream()
                                .map(why -> address + " is heard from " + device.station + ", but " + why
                                        + ", so it is cut off")));
    }

    private Optional<String> violation(Policy next, IpAddress address, Station station) {
        AddressLocation location = next.locationOf(address);
        if (location.router.isPresent()) {
            return Optional.of("the policy puts it behind router " + location.router.get().name);
        }
        if (!location.admits(station)) {
            return Optional.of(location.attachment
                    .map(at -> "its attachment is " + at.port
                            + (at.vlan.equals(VlanId.NONE) ? ", untagged" : ", VLAN " + at.vlan)
                            + at.mac.map(mac -> ", " + Addresses.format(mac)).orElse(""))
                    .orElse("it is in none of the networks"));
        }
        return next.admitsMac(station) ? Optional.empty() : Optional.of("its MAC address is pinned to another port");
    }

    private Stream<String> unusedLinks(Policy next) {
        return topology.links().keySet().stream()
                .filter(port -> !next.trunks.isEmpty() && !next.trunks.contains(port))
                .map(port -> "trunks lacks " + port + ", so the link there is no longer used")
                .sorted();
    }

    private Stream<String> rulesWithoutDevice(Policy next, StandingRuleDevices holders) {
        return next.rules.stream()
                .flatMap(rule -> rule.from.stream()
                        .filter(Addresses::isSingle)
                        .map(IpPrefix::address)
                        .filter(address -> holders.of(address).isEmpty() && !holders.applies(next, rule, address))
                        .map(address ->
                                "rule " + rule.name + " opens nothing to " + address + " until that address is pinned,"
                                        + " since no device had it when the rule was saved"));
    }

    /** Syslog and the like are never answered, so the proposal leaves them out, and they have no connection to cut. */
    private Stream<String> oneWayTraffic(Policy next) {
        return observations.all().stream()
                .filter(seen -> !seen.answered
                        && seen.connection.protocol != Protocol.TCP
                        && seen.connection.protocol != Protocol.ICMP)
                .map(seen -> seen.connection)
                .filter(flow -> bindings.isInAuditMode(context.policy(), flow.source)
                        && !bindings.isInAuditMode(next, flow.source))
                .filter(flow -> next.servicesFor(flow).isEmpty())
                .map(flow -> flow.target()
                        + " never answered in audit mode and has no service; if it only listens, add one");
    }
}
