package org.bulkhead.isolation.onos;

import java.util.List;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.Frame;
import org.bulkhead.onoscompat.api.ConflictingApps;
import org.onlab.packet.TpPort;
import org.onosproject.app.ApplicationService;
import org.onosproject.app.ApplicationState;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.EthCriterion;
import org.onosproject.net.flow.criteria.EthTypeCriterion;
import org.onosproject.net.flow.criteria.IPCriterion;
import org.onosproject.net.flow.criteria.IPProtocolCriterion;
import org.onosproject.net.flow.criteria.PortCriterion;
import org.onosproject.net.flow.criteria.TcpPortCriterion;
import org.onosproject.net.flow.criteria.UdpPortCriterion;
import org.onosproject.net.packet.PacketRequest;
import org.onosproject.net.packet.PacketService;

/** The packets that other apps have asked ONOS for. Isolation leaves those to them, and still decides what is forwarded. */
@RequiredArgsConstructor
public final class ForeignRequests {
    private final PacketService packets;
    private final ApplicationService apps;
    private final ApplicationId self;

    private volatile List<PacketRequest> requests = List.of();
    private volatile boolean forwarderActive = true;

    /** Call about once a second. It reads ONOS's storage. */
    public void refresh() {
        forwarderActive = ConflictingApps.HARM.keySet().stream()
                .map(apps::getId)
                .anyMatch(app -> app != null && apps.getState(app) == ApplicationState.ACTIVE);
        // Providers see every frame of theirs before isolation does.
        requests = packets.getRequests().stream()
                .filter(request -> !request.appId().equals(self)
                        && !ConflictingApps.HARM.containsKey(request.appId().name()))
                .filter(request ->
                        !request.appId().name().matches("org\\.onosproject\\.provider\\..*|org\\.bulkhead\\.lab\\b.*"))
                .collect(Collectors.toList());
    }

    /** Whether an app is active that would forward a packet which is not marked as handled. */
    boolean isForwarderActive() {
        return forwarderActive;
    }

    boolean match(ConnectPoint port, Frame frame) {
        return frame.kind() != Frame.Kind.MALFORMED
                && requests.stream()
                        .anyMatch(request ->
                                request.deviceId().map(port.deviceId()::equals).orElse(true)
                                        && request.selector().criteria().stream()
                                                .allMatch(criterion -> fits(criterion, port, frame)));
    }

    /** A field that is not read here is taken to fit. */
    private static boolean fits(Criterion criterion, ConnectPoint port, Frame frame) {
        boolean source = criterion.type().name().contains("_SRC");
        switch (criterion.type()) {
            case IN_PORT:
                return ((PortCriterion) criterion).port().equals(port.port());
            case ETH_TYPE:
                return ((EthTypeCriterion) criterion).ethType().toShort() == (short) frame.etherType();
            case ETH_SRC:
            case ETH_DST:
                return ((EthCriterion) criterion).mac().equals(source ? frame.sourceMac() : frame.destinationMac());
            case IP_PROTO:
                return (((IPProtocolCriterion) criterion).protocol() & 0xff) == frame.ipProtocol();
            case IPV4_SRC:
            case IPV4_DST:
            case IPV6_SRC:
            case IPV6_DST:
                return frame.source() != null
                        && ((IPCriterion) criterion).ip().contains(source ? frame.source() : frame.destination());
            case TCP_SRC:
            case TCP_DST:
                return hasPort(frame, source, ((TcpPortCriterion) criterion).tcpPort());
            case UDP_SRC:
            case UDP_DST:
                return hasPort(frame, source, ((UdpPortCriterion) criterion).udpPort());
            default:
                return true;
        }
    }

    private static boolean hasPort(Frame frame, boolean source, TpPort port) {
        return frame.kind() == Frame.Kind.DATA
                && (source ? frame.connection().sourcePort : frame.connection().destinationPort) == port.toInt();
    }
}
