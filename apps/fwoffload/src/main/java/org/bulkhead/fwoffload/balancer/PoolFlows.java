package org.bulkhead.fwoffload.balancer;

import static org.bulkhead.fwoffload.dedicated.DedicatedFabric.actions;
import static org.bulkhead.fwoffload.dedicated.DedicatedFabric.from;
import static org.bulkhead.fwoffload.dedicated.DedicatedFabric.match;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.instructions.Instruction;

/**
 * The rules of one pool. The tracker keeps each connection's translation, so nothing that happens to the pool or the controller moves it.
 * All that a backend sends gets the pool's address. Fragments go by the {@link FragmentRelay}.
 */
@RequiredArgsConstructor
final class PoolFlows {
    private static final String ZONE = "balancer";
    private static final List<Byte> WITH_PORTS = List.of(IPv4.PROTOCOL_TCP, IPv4.PROTOCOL_UDP);
    private static final List<Byte> TRACKED = List.of(IPv4.PROTOCOL_TCP, IPv4.PROTOCOL_UDP, IPv4.PROTOCOL_ICMP);
    // What goes to the relay has one of these tags, and keeps it when it comes back.
    private static final VlanId REQUESTS = VlanId.vlanId((short) 1);
    private static final VlanId REPLIES = VlanId.vlanId((short) 2);

    private final DedicatedFabric fabric;
    private final AddressExtensions tracker;
    private final BackendPool pool;

    /** What the pools of one switch share. */
    static Stream<FlowRule> ofSwitch(DedicatedFabric fabric, DeviceId device, AddressExtensions tracker) {
        return Stream.of(
                fabric.rule(FlowPriority.BACKEND_DELIVERY, device, match(), actions()),
                fabric.rule(
                        FlowPriority.BACKEND_PROBE,
                        device,
                        match().matchInPort(PortNumber.CONTROLLER),
                        returnProbe(tracker, actions().wipeDeferred())));
    }

    List<FlowRule> of(Map<Backend, BackendStatus.State> states, List<Backend> buckets) {
        List<FlowRule> rules = new ArrayList<>();
        Optional<Backend> first = buckets.stream().findFirst();
        states.forEach((backend, state) -> {
            rules.addAll(replies(backend));
            rules.add(rule(FlowPriority.DEDICATED, relayed(to(backend.address), REQUESTS), deliver(untag(), backend)));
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
        rules.addAll(requests());
        rules.add(arpFromCampus(states.keySet()));
        return rules;
    }

    /** Its counters show whether the backend still has traffic. */
    FlowRule pinned(Backend backend, Optional<Backend> substitute) {
        return rule(
                FlowPriority.BACKEND_PINNED,
                to(backend.address),
                substitute.map(this::redirect).orElse(choose(actions(), backend)));
    }

    private List<FlowRule> requests() {
        Instruction lookUp = tracker.translateAndLookUp(ZONE, FlowTable.BACKEND);
        List<FlowRule> rules = new ArrayList<>();
        rules.add(rule(FlowPriority.DEDICATED, relayed(to(pool.address), REQUESTS), untag().add(lookUp)));
        rules.add(rule(FlowPriority.DEDICATED, relayed(sentBy(pool.address), REPLIES), asPool(untag())));
        for (byte protocol : TRACKED) {
            rules.add(rule(FlowPriority.BALANCER_FRAGMENT, fragments(request(), protocol), toRelay(REQUESTS)));
            rules.add(rule(
                    FlowPriority.DEDICATED,
                    request().matchIPProtocol(protocol),
                    actions().add(lookUp)));
        }
        return rules;
    }

    private List<FlowRule> replies(Backend backend) {
        List<FlowRule> rules = new ArrayList<>();
        for (byte protocol : TRACKED) {
            rules.add(rule(FlowPriority.BALANCER_FRAGMENT, fragments(reply(backend), protocol), toRelay(REPLIES)));
            rules.add(rule(
                    FlowPriority.DEDICATED,
                    reply(backend).matchIPProtocol(protocol),
                    asPool(translateReply(actions()))));
        }
        rules.add(rule(
                FlowPriority.DEDICATED,
                relayed(sentBy(backend.address), REPLIES),
                returnProbe(tracker, translateReply(untag()))));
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
        return choose(actions().add(tracker.commitTo(ZONE, backend.address)), backend);
    }

    private TrafficTreatment.Builder redirect(Backend backend) {
        return choose(actions().setIpDst(backend.address), backend);
    }

    private TrafficTreatment.Builder translateReply(TrafficTreatment.Builder before) {
        return before.add(tracker.translate(ZONE)).setIpSrc(pool.address);
    }

    private static TrafficTreatment.Builder returnProbe(Conntrack tracker, TrafficTreatment.Builder before) {
        return before.add(tracker.clear()).setOutput(PortNumber.CONTROLLER);
    }

    private TrafficTreatment.Builder asPool(TrafficTreatment.Builder before) {
        return before.setEthSrc(pool.mac()).setOutput(pool.uplink.port());
    }

    private FlowRule rule(FlowPriority kind, TrafficSelector.Builder packets, TrafficTreatment.Builder treatment) {
        return fabric.rule(kind, pool.uplink.deviceId(), packets, treatment);
    }

    private static TrafficTreatment.Builder choose(TrafficTreatment.Builder before, Backend backend) {
        return before.setEthDst(backend.mac)
                .deferred()
                .setOutput(backend.port.port())
                .transition(FlowTable.DELIVERY.id);
    }

    private static TrafficTreatment.Builder toRelay(VlanId direction) {
        return actions().pushVlan().setVlanId(direction).setOutput(PortNumber.CONTROLLER);
    }

    private static TrafficSelector.Builder relayed(TrafficSelector.Builder packets, VlanId direction) {
        return packets.matchInPort(PortNumber.CONTROLLER).matchVlanId(direction);
    }

    private static TrafficTreatment.Builder untag() {
        return actions().popVlan();
    }

    private static TrafficTreatment.Builder deliver(TrafficTreatment.Builder before, Backend backend) {
        return before.setEthDst(backend.mac).setOutput(backend.port.port());
    }

    private static TrafficSelector.Builder to(IpAddress address) {
        return match().matchEthType(Ethernet.TYPE_IPV4).matchIPDst(address.toIpPrefix());
    }

    private static TrafficSelector.Builder reply(Backend backend) {
        return sentBy(backend.address).matchInPort(backend.port.port()).matchVlanId(VlanId.NONE);
    }

    private static TrafficSelector.Builder sentBy(IpAddress address) {
        return match().matchEthType(Ethernet.TYPE_IPV4).matchIPSrc(address.toIpPrefix());
    }

    private static TrafficSelector.Builder arp(ConnectPoint port) {
        return from(port).matchVlanId(VlanId.NONE).matchEthType(Ethernet.TYPE_ARP);
    }

    /** A switch reads a fragment's ports and ICMP type as 0. So these include a ping's replies. */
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
