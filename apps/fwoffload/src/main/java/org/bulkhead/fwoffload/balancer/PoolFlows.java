package org.bulkhead.fwoffload.balancer;

import static org.bulkhead.fwoffload.dedicated.DedicatedFabric.actions;
import static org.bulkhead.fwoffload.dedicated.DedicatedFabric.from;
import static org.bulkhead.fwoffload.dedicated.DedicatedFabric.match;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.BackendPool;
import org.bulkhead.fwoffload.api.BackendPool.Backend;
import org.bulkhead.fwoffload.api.BackendStatus;
import org.bulkhead.fwoffload.dedicated.DedicatedFabric;
import org.bulkhead.southbound.api.AddressExtensions;
import org.bulkhead.southbound.api.Conntrack;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.FlowTable;
import org.onlab.packet.Ethernet;
import org.onlab.packet.IPv4;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.TpPort;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;

/**
 * The rules of one pool. The tracker keeps each connection's translation, so nothing that happens to the pool or the controller moves it.
 * All that a backend sends gets the pool's address.
 */
@RequiredArgsConstructor
final class PoolFlows {
    private static final String ZONE = "balancer";
    private static final List<Byte> WITH_PORTS = List.of(IPv4.PROTOCOL_TCP, IPv4.PROTOCOL_UDP);
    private static final List<Byte> TRACKED = List.of(IPv4.PROTOCOL_TCP, IPv4.PROTOCOL_UDP, IPv4.PROTOCOL_ICMP);

    private final DedicatedFabric fabric;
    private final AddressExtensions tracker;
    private final BackendPool pool;

    /** A backend's own rules come before the buckets that lead to it. */
    List<FlowRule> of(Map<Backend, BackendStatus.State> states, List<Backend> buckets) {
        List<FlowRule> rules = new ArrayList<>();
        Optional<Backend> first = buckets.stream().findFirst();
        states.forEach((backend, state) -> {
            rules.addAll(replies(backend));
            Optional<Backend> substitute = first.filter(other -> other != backend);
            // The substitute resets a TCP connection, so a check that may be wrong is not enough for that.
            rules.add(pinned(backend, substitute.filter(any -> state == BackendStatus.State.UNPLUGGED)));
            substitute
                    .filter(any -> state.isDown())
                    .map(other -> rule(
                            FlowPriority.BACKEND_SUBSTITUTE,
                            to(backend.address).matchIPProtocol(IPv4.PROTOCOL_UDP),
                            redirect(other)))
                    .ifPresent(rules::add);
        });
        for (int bucket = 0; bucket < buckets.size(); bucket++) {
            for (byte protocol : WITH_PORTS) {
                rules.add(rule(FlowPriority.BACKEND_BUCKET, inBucket(protocol, bucket), pin(buckets.get(bucket))));
            }
        }
        first.ifPresent(backend -> rules.add(rule(FlowPriority.BACKEND_DEFAULT, newConnection(), pin(backend))));
        for (byte protocol : TRACKED) {
            rules.add(rule(FlowPriority.BALANCER_FRAGMENT, fragments(request(), protocol), actions()));
            rules.add(rule(
                    FlowPriority.DEDICATED,
                    request().matchIPProtocol(protocol),
                    actions().add(tracker.translateAndLookUp(ZONE, FlowTable.BACKEND))));
        }
        rules.add(arpFromCampus(states.keySet()));
        return rules;
    }

    /** Its counters show whether the backend still has traffic. */
    FlowRule pinned(Backend backend, Optional<Backend> substitute) {
        return rule(
                FlowPriority.BACKEND_PINNED,
                to(backend.address),
                substitute.map(this::redirect).orElse(deliver(actions(), backend)));
    }

    private List<FlowRule> replies(Backend backend) {
        List<FlowRule> rules = new ArrayList<>();
        for (byte protocol : TRACKED) {
            rules.add(rule(FlowPriority.BALANCER_FRAGMENT, fragments(reply(backend), protocol), actions()));
            rules.add(rule(
                    FlowPriority.DEDICATED,
                    reply(backend).matchIPProtocol(protocol),
                    asPool(actions().add(tracker.translate(ZONE)).setIpSrc(pool.address))));
        }
        rules.add(rule(
                FlowPriority.DEDICATED,
                arp(backend.port).matchArpSpa(backend.address.getIp4Address()),
                asPool(actions().setArpSpa(pool.address).setArpSha(pool.mac()))));
        return rules;
    }

    /** Each backend takes the frame for its own, so the address resolves for as long as any lives. */
    private FlowRule arpFromCampus(Set<Backend> backends) {
        TrafficTreatment.Builder copies = actions();
        backends.forEach(backend -> deliver(copies.setArpTpa(backend.address), backend));
        return rule(FlowPriority.DEDICATED, arp(pool.uplink).matchArpTpa(pool.address.getIp4Address()), copies);
    }

    private TrafficSelector.Builder inBucket(byte protocol, int bucket) {
        TpPort port = TpPort.tpPort(HashBuckets.portBits(bucket));
        TpPort mask = TpPort.tpPort(HashBuckets.PORT_MASK);
        TrafficSelector.Builder packets = newConnection()
                .matchIPProtocol(protocol)
                .matchEthSrcMasked(
                        MacAddress.valueOf(HashBuckets.macBits(bucket)), MacAddress.valueOf(HashBuckets.MAC_MASK));
        return protocol == IPv4.PROTOCOL_TCP
                ? packets.matchTcpSrcMasked(port, mask)
                : packets.matchUdpSrcMasked(port, mask);
    }

    private TrafficSelector.Builder newConnection() {
        return to(pool.address).add(tracker.state(Conntrack.NEW));
    }

    private TrafficSelector.Builder request() {
        return to(pool.address).matchInPort(pool.uplink.port()).matchVlanId(VlanId.NONE);
    }

    private TrafficTreatment.Builder pin(Backend backend) {
        return deliver(actions().add(tracker.commitTo(ZONE, backend.address)), backend);
    }

    private TrafficTreatment.Builder redirect(Backend backend) {
        return deliver(actions().setIpDst(backend.address), backend);
    }

    private TrafficTreatment.Builder asPool(TrafficTreatment.Builder before) {
        return before.setEthSrc(pool.mac()).setOutput(pool.uplink.port());
    }

    private FlowRule rule(FlowPriority kind, TrafficSelector.Builder packets, TrafficTreatment.Builder treatment) {
        return fabric.rule(kind, pool.uplink.deviceId(), packets, treatment);
    }

    private static TrafficTreatment.Builder deliver(TrafficTreatment.Builder before, Backend backend) {
        return before.setEthDst(backend.mac).setOutput(backend.port.port());
    }

    private static TrafficSelector.Builder to(IpAddress address) {
        return match().matchEthType(Ethernet.TYPE_IPV4).matchIPDst(address.toIpPrefix());
    }

    private static TrafficSelector.Builder reply(Backend backend) {
        return from(backend.port)
                .matchVlanId(VlanId.NONE)
                .matchEthType(Ethernet.TYPE_IPV4)
                .matchIPSrc(backend.address.toIpPrefix());
    }

    private static TrafficSelector.Builder arp(ConnectPoint port) {
        return from(port).matchVlanId(VlanId.NONE).matchEthType(Ethernet.TYPE_ARP);
    }

    /** A switch reads a fragment's ports and ICMP type as 0, so it cannot tell whose it is. They are dropped. */
    private static TrafficSelector.Builder fragments(TrafficSelector.Builder packets, byte protocol) {
        packets.matchIPProtocol(protocol);
        if (protocol == IPv4.PROTOCOL_ICMP) {
            return packets.matchIcmpType((byte) 0);
        }
        return protocol == IPv4.PROTOCOL_TCP
                ? packets.matchTcpDst(TpPort.tpPort(0))
                : packets.matchUdpDst(TpPort.tpPort(0));
    }
}
