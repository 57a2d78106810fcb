package org.bulkhead.isolation.packet;

import com.google.common.cache.CacheBuilder;
import java.util.List;
import java.util.Map;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.SourceGuard;
import org.bulkhead.isolation.multicast.ExpectedReplies;
import org.bulkhead.net.api.Dhcp6Message;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.onlab.packet.IpAddress;

/** Carries DHCPv6 between each device and the configured servers, and learns addresses from the leases. */
@RequiredArgsConstructor
public final class Dhcp6Relay {
    private static final int MAX_EXCHANGES = 65_536;

    private final EngineContext context;
    private final SourceGuard sourceGuard;
    private final ExpectedReplies replies;
    /** By the client's address and transaction. Anyone can send from a link-local address, but nobody sees another's transaction. */
    private final Map<List<Object>, Station> clients = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MAX_EXCHANGES)
            .<List<Object>, Station>build()
            .asMap();

    /** What relays send each other, from port 547 to 547, is an ordinary connection. */
    static boolean isDhcp6(Frame frame) {
        FiveTuple connection = frame.connection();
        return frame.isUdp()
                && frame.source().isIp6()
                && (connection.sourcePort == Dhcp6Message.CLIENT_PORT
                        || connection.destinationPort == Dhcp6Message.CLIENT_PORT);
    }

    void onMessage(Binding sender, Frame frame, long now) {
        int port = frame.connection().destinationPort;
        frame.dhcp6().ifPresent(message -> {
            if (port == Dhcp6Message.CLIENT_PORT) {
                toClient(sender.station, frame, message, now);
            } else if (port == Dhcp6Message.SERVER_PORT && frame.destination().isMulticast()) {
                clients.put(List.of(frame.source(), message.transaction), sender.station);
                replies.expect(sender, frame, server -> isServer(server.station), (server, reply) -> {}, now);
                DhcpRelay.serversFor(context.policy(), sender.station, IpAddress.Version.INET6)
                        .forEach(server ->
                                context.emit(server.port, frame.readdressed(frame.destinationMac(), server.vlan)));
            }
        });
    }

    private void toClient(Station server, Frame frame, Dhcp6Message reply, long now) {
        if (!isServer(server)) {
            context.alert("spoofing", server, "answered DHCPv6, and is not one of the policy's dhcpServers");
            return;
        }
        Station client = clients.get(List.of(frame.destination(), reply.transaction));
        if (client != null) {
            sourceGuard.lease(client, reply.leases, now);
            context.deliver(frame, client);
        }
    }

    /** By its attachment, since a server answers from its link-local address. */
    private boolean isServer(Station station) {
        Policy policy = context.policy();
        return policy.dhcpServers.stream()
                .anyMatch(
                        address -> address.isIp6() && policy.locationOf(address).admits(station));
    }
}
