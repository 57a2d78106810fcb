package org.bulkhead.isolation.flows;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.DhcpServers;
import org.bulkhead.isolation.pipeline.FlowParts;
import org.bulkhead.isolation.pipeline.FlowPlan;
import org.bulkhead.isolation.pipeline.LabelPath;
import org.bulkhead.isolation.pipeline.PlannedFlow;
import org.bulkhead.isolation.routing.Detours;
import org.bulkhead.isolation.routing.LabelRouteSelector;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.DhcpMessage;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.southbound.api.FlowPriority;
import org.onlab.packet.Ethernet;
import org.onlab.packet.IPv4;
import org.onlab.packet.TpPort;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;

/**
 * Lets a device renew its DHCP lease without the controller. The controller checks each message while it can, so the
 * renewals' flows lie under flows that send DHCP to it. It keeps renewing those, and without it they time out.
 */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
final class LeaseRenewals {
    private static final long PUNT_MILLIS = 30_000;
    private static final long RENEW_MILLIS = 10_000;
    private static final int MAX_SERVERS = 8;

    private final EngineContext context;
    private final Topology topology;
    private final Detours detours;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;
    private final DhcpServers servers;
    private final SharedFlowTable flows;
    private final NeighbourPairs neighbours;
    /** By the client's binding, and then by the 5-tuple of its requests. */
    private final Table<String, FiveTuple, Renewal> renewals = HashBasedTable.create();

    private final Set<String> changed = new LinkedHashSet<>();
    /** The bindings that have been used as servers. */
    private final Set<String> serverIds = new HashSet<>();

    private long puntsEnd;

    /** A change to a server or a relay changes the flows of all clients. */
    void invalidate(String binding) {
        changed.add(binding);
        boolean serves = bindings.find(binding)
                .map(device -> context.policy().dhcpServers.stream().anyMatch(device.sources::containsKey))
                .orElse(false);
        if (serves || serverIds.remove(binding)) {
            invalidateAll();
        }
    }

    void invalidateAll() {
        changed.addAll(renewals.rowKeySet());
        bindings.all().stream()
                .filter(device -> device.sources.containsValue(Binding.Source.DHCP))
                .forEach(device -> changed.add(device.id));
    }

    void update(int limit, long now) {
        boolean due = now >= puntsEnd - PUNT_MILLIS + RENEW_MILLIS;
        puntsEnd = due ? now + PUNT_MILLIS : puntsEnd;
        List<String> clients = ImmutableList.copyOf(Iterables.limit(Iterables.consumingIterable(changed), limit));
        clients.forEach(client -> updateClient(client, now));
        if (due) {
            FlowPlan plan = new FlowPlan();
            renewals.values().stream()
                    .flatMap(renewal -> Stream.of(renewal.there, renewal.back))
                    .map(route -> route.from.port.deviceId())
                    .distinct()
                    .forEach(device -> addPunts(plan, device));
            flows.set(this, plan, now);
        }
    }

    private void updateClient(String id, long now) {
        Map<FiveTuple, Renewal> ended = new HashMap<>(renewals.row(id));
        renewals.row(id).clear();
        bindings.find(id)
                .filter(this::isActive)
                .ifPresent(client -> client.sources.forEach((address, source) -> {
                    if (source == Binding.Source.DHCP && address.isIp4()) {
                        servers.servingNetworkOf(address)
                                .limit(MAX_SERVERS)
                                .map(server -> new FiveTuple(
                                        Protocol.UDP,
                                        address,
                                        DhcpMessage.CLIENT_PORT,
                                        server,
                                        DhcpMessage.SERVER_PORT))
                                .forEach(requests -> install(client, requests, ended.get(requests), now));
                    }
                }));
        ended.forEach((requests, earlier) -> {
            neighbours.release(earlier.neighbours);
            if (!renewals.contains(id, requests)) {
                flows.remove(List.of(id, requests), now);
            }
        });
    }

    private void install(Binding client, FiveTuple requests, Renewal earlier, long now) {
        Binding server = bindings.deviceFor(context.policy(), requests.destination)
                .filter(this::isActive)
                .orElse(client);
        Optional<Route> there = LabelRouteSelector.choose(
                topology, client.station, server.station, earlier == null ? null : earlier.there);
        Optional<Route> back = LabelRouteSelector.choose(
                topology, server.station, client.station, earlier == null ? null : earlier.back);
        if (server == client || there.isEmpty() || back.isEmpty()) {
            return;
        }
        FlowPlan plan = new FlowPlan();
        addDirection(plan, there.get(), requests);
        addDirection(plan, back.get(), requests.reverse());
        flows.set(List.of(client.id, requests), plan, now);
        List<NeighbourPairs.Pair> pairs = neighbours.acquire(client, server, requests, Decision.FOREVER, List.of());
        serverIds.add(server.id);
        renewals.put(client.id, requests, new Renewal(there.get(), back.get(), pairs));
    }

    private void addDirection(FlowPlan plan, Route route, FiveTuple messages) {
        addPunts(plan, route.from.port.deviceId());
        plan.ingress.add(new LabelPath(detours, route, FlowParts.match(messages, false), Decision.FOREVER)
                .addTo(plan, FlowPriority.LEASE_RENEWAL, FlowPriority.LABEL));
    }

    private void addPunts(FlowPlan plan, DeviceId device) {
        TrafficTreatment up = DefaultTrafficTreatment.builder()
                .setOutput(PortNumber.CONTROLLER)
                .build();
        for (int port : List.of(DhcpMessage.SERVER_PORT, DhcpMessage.CLIENT_PORT)) {
            TrafficSelector dhcp = DefaultTrafficSelector.builder()
                    .matchEthType(Ethernet.TYPE_IPV4)
                    .matchIPProtocol(IPv4.PROTOCOL_UDP)
                    .matchUdpDst(TpPort.tpPort(port))
                    .build();
            plan.rest.add(new PlannedFlow(device, FlowPriority.DHCP_PUNT, dhcp, up, puntsEnd));
        }
    }

    private boolean isActive(Binding device) {
        return bindings.isPresent(device) && !evaluator.isInQuarantine(device);
    }

    @RequiredArgsConstructor
    private static final class Renewal {

        final Route there;
        final Route back;
        final List<NeighbourPairs.Pair> neighbours;
    }
}
