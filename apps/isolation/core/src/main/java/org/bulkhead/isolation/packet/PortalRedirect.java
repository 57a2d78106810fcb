package org.bulkhead.isolation.packet;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;

/**
 * Answers a denied plain-HTTP request with a redirect to the portal. It keeps no state and places no rule: the
 * client's acknowledgement number says how far the exchange has come.
 */
@RequiredArgsConstructor
public final class PortalRedirect {
    private static final int HTTP = 80;
    private static final byte[] NOTHING = {};

    private final EngineContext context;

    /** Whether a device that may not reach the address should still be led to send its HTTP requests. */
    static boolean answersFor(Policy policy, IpAddress address) {
        return policy.portal.isPresent() && (policy.routerWith(address).isPresent() || servesHttp(policy, address));
    }

    /** Returns whether the segment continued an exchange, and so is no further attempt by the device. */
    boolean answer(Station client, Frame segment) {
        Policy policy = context.policy();
        FiveTuple connection = segment.connection();
        if (policy.portal.isEmpty() || !isRedirected(policy, connection) || segment.hasTcpFlag(Frame.RST)) {
            return false;
        }
        int first = connection.stableHash();
        byte[] response = response(policy.portal.get());
        if (segment.isTcpOpening()) {
            context.emit(client.port, FrameBuilder.tcpAnswer(segment, first, Frame.SYN, NOTHING));
            return false;
        }
        int acknowledged = segment.acknowledgement() - first;
        if (acknowledged == 1 && segment.payloadLength() > 0) {
            context.emit(client.port, FrameBuilder.tcpAnswer(segment, first + 1, Frame.PSH | Frame.FIN, response));
        } else if (acknowledged >= 1 && acknowledged <= response.length + 2 && segment.hasTcpFlag(Frame.FIN)) {
            context.emit(client.port, FrameBuilder.tcpAnswer(segment, segment.acknowledgement(), Frame.RST, NOTHING));
        }
        return acknowledged >= 1 && acknowledged <= response.length + 2;
    }

    /** Never in the name of a user's device, and never to a host behind a router, which has no use for the portal. */
    private static boolean isRedirected(Policy policy, FiveTuple connection) {
        return connection.protocol == Protocol.TCP
                && connection.destinationPort == HTTP
                && policy.locationOf(connection.source).router.isEmpty()
                && (policy.locationOf(connection.destination).router.isPresent()
                        || policy.locationOf(connection.destination).isNowhere()
                        || servesHttp(policy, connection.destination));
    }

    private static boolean servesHttp(Policy policy, IpAddress address) {
        return policy.servicesAt(address).stream().anyMatch(service -> service.accepts(Protocol.TCP, HTTP));
    }

    private static byte[] response(URI portal) {
        return ("HTTP/1.1 302 Found\r\nLocation: " + portal
                        + "\r\nCache-Control: no-store\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
                .getBytes(StandardCharsets.US_ASCII);
    }
}
