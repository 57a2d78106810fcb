package org.bulkhead.isolation.engine;

import com.google.common.cache.CacheBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Dhcp;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.identity.Registrar;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Station;
import org.bulkhead.isolation.policy.Policy;
import org.onlab.packet.MacAddress;

/** Carries DHCP between each device and the configured servers, and learns addresses from the leases. */
final class DhcpRelay {
    private static final int MAX_ASKERS = 65_536;

    private final Context context;
    private final Registrar registrar;
    /** Where each MAC address last asked from, which is where its answers go. */
    private final Map<MacAddress, Station> lastAsked = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MAX_ASKERS)
            .<MacAddress, Station>build()
            .asMap();

    DhcpRelay(Context context, Registrar registrar) {
        this.context = context;
        this.registrar = registrar;
    }

    /** Such a packet never gets rules, so no grant can open a way for a rogue server. */
    static boolean isDhcp(Frame frame) {
        Connection connection = frame.connection();
        return frame.isUdp()
                && frame.source().isIp4()
                && (connection.destinationPort == Dhcp.CLIENT_PORT || connection.sourcePort == Dhcp.CLIENT_PORT);
    }

    void onMessage(Binding sender, Frame frame, long now) {
        Optional<Dhcp> message = frame.dhcp();
        if (message.isEmpty()) {
            return;
        }
        int port = frame.connection().destinationPort;
        if (message.get().request && port == Dhcp.SERVER_PORT) {
            toServers(sender.station, frame, message.get());
        } else if (!message.get().request && port == Dhcp.CLIENT_PORT) {
            toClient(sender.station, frame, message.get(), now);
        }
    }

    private void toServers(Station client, Frame frame, Dhcp request) {
        if (!request.client.equals(client.mac)) {
            context.alert("spoofing", client, "sent a DHCP request in the name of another MAC address");
            return;
        }
        lastAsked.put(client.mac, client);
        Policy policy = context.policy();
        List<Station> servers = policy.dhcpServers.stream()
                .map(address -> policy.placeOf(address).attachment.orElseThrow().station())
                .distinct()
                .collect(Collectors.toList());
        // A server picks the pool by the VLAN on which it is asked.
        if (servers.stream().anyMatch(server -> server.vlan.equals(client.vlan))) {
            servers.removeIf(server -> !server.vlan.equals(client.vlan));
        }
        servers.forEach(server -> context.deliver(frame, server));
    }

    private void toClient(Station server, Frame frame, Dhcp reply, long now) {
        if (!context.policy().dhcpServers.contains(frame.source())) {
            context.alert("spoofing", server, "answered DHCP, and is not one of the policy's dhcpServers");
            return;
        }
        Station client = lastAsked.get(reply.client);
        if (client != null) {
            reply.lease.ifPresent(address -> registrar.lease(client, address, now));
            boolean broadcast = frame.destinationMac().isBroadcast();
            context.emit(client.port, frame.readdressed(broadcast ? MacAddress.BROADCAST : client.mac, client.vlan));
        }
    }
}
