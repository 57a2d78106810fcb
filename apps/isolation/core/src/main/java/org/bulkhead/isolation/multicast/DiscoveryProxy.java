package org.bulkhead.isolation.multicast;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Maps;
import com.google.common.collect.Table;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.ObservationTable;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.pipeline.Receiver;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.bulkhead.northbound.api.Addresses;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/** Carries mDNS and SSDP only between a device and those whose services it may use, and shows it only these services. */
@RequiredArgsConstructor
public final class DiscoveryProxy {
    private static final int MDNS_PORT = 5353;
    private static final int SSDP_PORT = 1900;
    private static final Map<IpAddress, Integer> GROUPS = Map.of(
            IpAddress.valueOf("224.0.0.251"),
            MDNS_PORT,
            IpAddress.valueOf("ff02::fb"),
            MDNS_PORT,
            IpAddress.valueOf("239.255.255.250"),
            SSDP_PORT,
            IpAddress.valueOf("ff02::c"),
            SSDP_PORT,
            IpAddress.valueOf("ff05::c"),
            SSDP_PORT);
    /** A response this soon after a query is for those that asked. Any other is an announcement, for all who may see it. */
    private static final long RESPONSE_MILLIS = 1_000;

    private static final int MAX_INSTANCES = 65_536;

    private final EngineContext context;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;
    private final DistributionPolicy distribution;
    private final ExpectedReplies replies;
    private final FrameRelay relay;
    private final ObservationTable observations;

    private final Map<List<Object>, Integer> instancePorts = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MAX_INSTANCES)
            .<List<Object>, Integer>build()
            .asMap();
    /** When a device last asked another by mDNS, by the one that was asked. */
    private final Table<String, String, Long> asked = HashBasedTable.create();

    static boolean isDiscovery(Frame frame) {
        return frame.kind() == Frame.Kind.DATA
                && frame.isUdp()
                && GROUPS.getOrDefault(frame.destination(), 0) == frame.connection().destinationPort;
    }

    void onMessage(Binding sender, Frame frame, long now) {
        boolean mdns = frame.connection().destinationPort == MDNS_PORT;
        Optional<DiscoveryMessage> message = parse(mdns, sender, frame);
        boolean audited = context.policy().audit.covers(sender);
        if (audited) {
            observations.note(Observation.Kind.DISCOVERY, frame.connection(), now);
        }
        if (message.filter(DiscoveryMessage::isQuery).isEmpty()) {
            announce(sender, frame, message, now);
        } else if (audited) {
            replies.expect(
                    sender, frame, distribution::isActive, (responder, reply) -> relay.send(reply, sender, now), now);
            relay.send(frame, distribution.flood(sender.station, frame.destinationMac(), port -> true), now);
        } else {
            ask(sender, frame, message.get(), mdns, now);
        }
    }

    void expire(long now) {
        asked.values().removeIf(time -> now - time > RESPONSE_MILLIS);
    }

    private void ask(Binding asker, Frame frame, DiscoveryMessage query, boolean mdns, long now) {
        Map<String, Binding> servers = new LinkedHashMap<>();
        evaluator
                .entitlements(context.policy(), asker, now)
                .filter(DiscoveryProxy::isDiscoverable)
                .distinct()
                .flatMap(this::serversOf)
                .filter(server -> distribution.isActive(server) && !server.station.port.equals(asker.station.port))
                .forEach(server -> servers.put(server.id, server));
        if (servers.isEmpty()) {
            return;
        }
        replies.expect(
                asker,
                frame,
                responder -> servers.containsKey(responder.id),
                (responder, reply) -> bindings.find(asker.id)
                        .ifPresent(same -> parse(mdns, responder, reply)
                                .ifPresent(answer -> show(same, responder, reply, answer, now))),
                now);
        Frame bare = FrameBuilder.withPayload(frame, query.questions());
        for (Binding server : servers.values()) {
            if (mdns) {
                asked.put(server.id, asker.id, now);
            }
            relay.send(bare, server, now);
        }
    }

    /** Devices in audit mode get it as it is, and so do the ports with no known device if its sender is in audit mode. */
    private void announce(Binding sender, Frame frame, Optional<DiscoveryMessage> message, long now) {
        Policy policy = context.policy();
        boolean audited = policy.audit.covers(sender);
        if (!audited
                && (message.isEmpty()
                        || sender.addresses().stream()
                                .allMatch(address -> policy.servicesAt(address).isEmpty()))) {
            return;
        }
        Set<ConnectPoint> flooded = new HashSet<>(Set.of(sender.station.port));
        if (!policy.auditMode.isEmpty()) {
            List<Receiver> ports = distribution.flood(
                    sender.station,
                    frame.destinationMac(),
                    devices -> devices.isEmpty() ? audited : devices.stream().allMatch(policy.audit::covers));
            ports.forEach(receiver -> flooded.add(receiver.station.port));
            relay.send(frame, ports, now);
        }
        Set<String> askers = frame.connection().destinationPort == MDNS_PORT
                ? Maps.filterValues(asked.row(sender.id), time -> now - time <= RESPONSE_MILLIS)
                        .keySet()
                : Set.of();
        for (Binding device : bindings.all()) {
            if (flooded.contains(device.station.port) || !distribution.isActive(device)) {
                continue;
            }
            if (policy.audit.covers(device)) {
                relay.send(frame, device, now);
            } else if (askers.isEmpty() || askers.contains(device.id)) {
                message.ifPresent(found -> show(device, sender, frame, found, now));
            }
        }
    }

    private void show(Binding device, Binding server, Frame frame, DiscoveryMessage message, long now) {
        Policy policy = context.policy();
        Set<NetworkService> offered = server.addresses().stream()
                .flatMap(address -> policy.servicesAt(address).stream())
                .filter(service -> isDiscoverable(service)
                        && evaluator.entitlement(policy, device, service, now).isPresent())
                .collect(Collectors.toSet());
        if (!offered.isEmpty()
                && !message.isQuery()
                && distribution.isActive(device)
                && distribution.isActive(server)) {
            message.only((protocol, port) -> offered.stream().anyMatch(service -> service.accepts(protocol, port)))
                    .ifPresent(payload -> relay.send(FrameBuilder.withPayload(frame, payload), device, now));
        }
    }

    private Stream<Binding> serversOf(NetworkService service) {
        return service.addresses.stream()
                .flatMap(prefix -> Addresses.isSingle(prefix)
                        ? bindings.holderOf(prefix.address()).stream()
                        : bindings.all().stream())
                .filter(device -> device.addresses().stream()
                        .anyMatch(
                                address -> context.policy().servicesAt(address).contains(service)));
    }

    /** A query would get past an inspected service's firewall. */
    private static boolean isDiscoverable(NetworkService service) {
        return service.router.isEmpty() && service.inspection == Inspection.NONE && !service.isStream();
    }

    private Optional<DiscoveryMessage> parse(boolean mdns, Binding sender, Frame frame) {
        return mdns
                ? MdnsMessage.parse(frame.payload(), sender, instancePorts)
                : SsdpMessage.parse(frame.payload(), sender);
    }
}
