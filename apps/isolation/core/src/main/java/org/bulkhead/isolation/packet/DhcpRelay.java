package org.bulkhead.isolation.packet;

import com.google.common.cache.CacheBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.AddressLocation;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.DhcpServers;
import org.bulkhead.isolation.identity.HostLocator;
import org.bulkhead.isolation.identity.SourceGuard;
import org.bulkhead.net.api.DhcpMessage;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** Carries DHCP between each device and the configured servers, and learns addresses from the leases. */
@RequiredArgsConstructor
public final class DhcpRelay {
    private static final int MAX_CLIENTS = 65_536;

    private final EngineContext context;
    private final BindingTable bindings;
    private final SourceGuard sourceGuard;
    private final HostLocator locator;
    private final DhcpServers dhcpServers;
    /** Where each MAC address last asked from, which is where its answers go. */
    private final Map<MacAddress, Station> lastAsked = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MAX_CLIENTS)
            .<MacAddress, Station>build()
            .asMap();

    /** Such a packet never gets rules, so no grant can open a way for a rogue server. */
    static boolean isDhcp(Frame frame) {
        FiveTuple connection = frame.connection();
        return frame.isUdp()
                && frame.source().isIp4()
                && (connection.destinationPort == DhcpMessage.CLIENT_PORT
                        || connection.sourcePort == DhcpMessage.CLIENT_PORT);
    }

    void onMessage(Binding sender, Frame frame, long now) {
        Optional<DhcpMessage> message = frame.dhcp();
        if (message.isEmpty()) {
            return;
        }
        int port = frame.connection().destinationPort;
        if (message.get().request && port == DhcpMessage.SERVER_PORT) {
            toServers(sender.station, frame, message.get(), now);
        } else if (!message.get().request && port == DhcpMessage.CLIENT_PORT) {
            toClient(sender.station, frame, message.get(), now);
        }
    }

    private void toServers(Station client, Frame frame, DhcpMessage request, long now) {
        if (!request.client.equals(client.mac)) {
            context.alert("spoofing", client, "sent a DHCP request in the name of another MAC address");
            return;
        }
        lastAsked.put(client.mac, client);
        request.fingerprint.ifPresent(found -> bindings.at(client)
                .ifPresent(
                        device -> bindings.annotate(device.id, same -> same.withFingerprint(Optional.of(found)), now)));
        Policy policy = context.policy();
        AddressLocation location = policy.locationOf(frame.destination());
        if (location.router.isPresent() && !frame.destinationMac().isBroadcast()) {
            // The router would carry it to any address, so this must not be a way out for a device with no grant.
            if (dhcpServers.isRemote(frame.destination())) {
                // To its own MAC address, since a router forwards no broadcast frame.
                locator.locate(frame.destination(), client, frame, now)
                        .ifPresent(router -> context.deliver(frame, router.station));
            }
            return;
        }
        serversFor(policy, client, IpAddress.Version.INET).forEach(server -> context.deliver(frame, server));
    }

    /** A server picks the pool by the VLAN on which it is asked. */
    static List<Station> serversFor(Policy policy, Station client, IpAddress.Version version) {
        List<Station> servers = policy.dhcpServers.stream()
                .filter(address -> address.version() == version)
                .map(address ->
                        policy.locationOf(address).attachment.orElseThrow().station())
                .distinct()
                .collect(Collectors.toList());
        if (servers.stream().anyMatch(server -> server.vlan.equals(client.vlan))) {
            servers.removeIf(server -> !server.vlan.equals(client.vlan));
        }
        return servers;
    }

    private void toClient(Station server, Frame frame, DhcpMessage reply, long now) {
        if (context.policy().dhcpServers.contains(frame.source())) {
            reply.server.ifPresent(dhcpServers::remember);
        } else if (!dhcpServers.isRemote(frame.source())) {
            context.alert("spoofing", server, "answered DHCP, and is not one of the policy's dhcpServers");
            return;
        }
        Station client = lastAsked.get(reply.client);
        if (client != null) {
            reply.lease.ifPresent(address -> sourceGuard.lease(client, List.of(address), now));
            boolean broadcast = frame.destinationMac().isBroadcast();
            context.emit(client.port, frame.readdressed(broadcast ? MacAddress.BROADCAST : client.mac, client.vlan));
        }
    }
}
