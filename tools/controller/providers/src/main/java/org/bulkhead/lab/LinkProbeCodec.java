package org.bulkhead.lab;

import com.google.common.collect.Streams;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.Ethernet;
import org.onlab.packet.LLDP;
import org.onlab.packet.MacAddress;
import org.onlab.packet.ONOSLLDP;
import org.onosproject.cluster.ClusterMetadataService;
import org.onosproject.net.AnnotationKeys;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Link;
import org.onosproject.net.Port;
import org.onosproject.net.PortNumber;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.link.DefaultLinkDescription;
import org.onosproject.net.link.LinkDescription;
import org.onosproject.net.link.ProbedLinkProvider;

/**
 * Writes link probes and reads the link from a received one. It is exactly as trusting as stock
 * ONOS, so that an app's defences against forged links can be tested.
 */
@RequiredArgsConstructor
final class LinkProbeCodec {
    private static final long MAX_AGE_MILLIS = 1000;

    private final ClusterMetadataService cluster;
    private final DeviceService devices;

    /** LLDP finds direct links. BDDP is broadcast, so it also crosses bridges that ONOS does not control. */
    List<Ethernet> write(Device device, Port port) {
        ONOSLLDP probe = ONOSLLDP.onosSecureLLDP(
                device.id().toString(),
                device.chassisId(),
                (int) port.number().toLong(),
                port.annotations().value(AnnotationKeys.PORT_NAME),
                secret());
        return List.of(
                frame(Ethernet.TYPE_LLDP, MacAddress.ONOS_LLDP, probe),
                frame(Ethernet.TYPE_BSN, MacAddress.BROADCAST, probe));
    }

    Optional<LinkDescription> read(Ethernet frame, ConnectPoint receiver) {
        if (!(frame.getPayload() instanceof LLDP)) {
            return Optional.empty();
        }
        Link.Type type = frame.getEtherType() == Ethernet.TYPE_LLDP ? Link.Type.DIRECT : Link.Type.INDIRECT;
        ONOSLLDP probe = ONOSLLDP.parseONOSLLDP(frame);
        if (probe == null) {
            return namedPort(ONOSLLDP.parseLLDP(frame))
                    .map(sender -> new DefaultLinkDescription(sender, receiver, type));
        }
        // Another cluster's secret is unknown, so its probes are taken on trust.
        boolean foreign = !frame.getSourceMAC().equals(fingerprint());
        if (probe.getDeviceString() == null || !(foreign || ONOSLLDP.verify(probe, secret(), MAX_AGE_MILLIS))) {
            return Optional.empty();
        }
        ConnectPoint sender =
                new ConnectPoint(DeviceId.deviceId(probe.getDeviceString()), PortNumber.portNumber(probe.getPort()));
        return Optional.of(new DefaultLinkDescription(sender, receiver, foreign ? Link.Type.EDGE : type));
    }

    /** Ordinary LLDP says itself for how long it holds, and ONOS believes that too. */
    static Optional<Duration> claimedLifetime(Ethernet frame) {
        return ONOSLLDP.parseONOSLLDP(frame) != null
                ? Optional.empty()
                : Optional.ofNullable(ONOSLLDP.parseLLDP(frame))
                        .map(lldp -> Duration.ofSeconds(lldp.getTtlBySeconds()));
    }

    /** The port that ordinary, unsigned LLDP claims to come from, if ONOS knows it. */
    private Optional<ConnectPoint> namedPort(ONOSLLDP lldp) {
        MacAddress chassis = lldp == null ? null : lldp.getChassisIdByMac();
        if (chassis == null) {
            return Optional.empty();
        }
        String name = lldp.getPortNameString();
        return Streams.stream(devices.getAvailableDevices())
                .filter(device -> device.chassisId().value() == chassis.toLong())
                .flatMap(device -> devices.getPorts(device.id()).stream())
                .filter(port -> name != null && name.equals(port.annotations().value(AnnotationKeys.PORT_NAME)))
                .map(port -> new ConnectPoint(port.element().id(), port.number()))
                .findFirst();
    }

    private Ethernet frame(short type, MacAddress destination, ONOSLLDP probe) {
        Ethernet frame = new Ethernet()
                .setEtherType(type)
                .setSourceMACAddress(fingerprint())
                .setDestinationMACAddress(destination)
                .setPad(true);
        frame.setPayload(probe);
        return frame;
    }

    private MacAddress fingerprint() {
        return MacAddress.valueOf(ProbedLinkProvider.fingerprintMac(cluster.getClusterMetadata()));
    }

    private String secret() {
        return cluster.getClusterMetadata().getClusterSecret();
    }
}
