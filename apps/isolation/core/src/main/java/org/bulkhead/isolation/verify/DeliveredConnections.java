package org.bulkhead.isolation.verify;

import com.google.common.collect.Lists;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.access.TargetRange;
import org.bulkhead.isolation.access.TargetSplitter;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.PortRange;
import org.bulkhead.isolation.pipeline.FrameClass;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.southbound.api.HeaderField;
import org.bulkhead.southbound.api.MaskedValue;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;

/** Finds connections that stand for all those of a delivery, whose rules may match a prefix and a block of ports. */
final class DeliveredConnections {
    private final Policy policy;
    private final TargetSplitter splitter;

    DeliveredConnections(Policy policy) {
        this.policy = policy;
        splitter = new TargetSplitter(policy);
    }

    /**
     * From the client to the service, taking the packets for requests or for replies. Empty unless they have one client
     * and go to no port, address or protocol that no grant can cover.
     */
    List<FiveTuple> of(Delivery delivery, boolean reply) {
        Protocol protocol = protocolOf(delivery).orElse(null);
        String client = delivery.arriving.get(reply ? HeaderField.DESTINATION : HeaderField.SOURCE);
        Optional<IpPrefix> servers = prefix(delivery, reply ? HeaderField.SOURCE : HeaderField.DESTINATION);
        if (protocol == null || client == null || servers.isEmpty()) {
            return List.of();
        }
        String clientPort = delivery.arriving.getOrDefault(
                reply ? HeaderField.DESTINATION_PORT : HeaderField.SOURCE_PORT,
                Integer.toString(protocol.hasPorts() ? FiveTuple.ANY_PORT : 0));
        List<TargetRange> parts = splitter.split(targets(
                        delivery,
                        servers.get(),
                        protocol,
                        reply ? HeaderField.SOURCE_PORT : HeaderField.DESTINATION_PORT))
                .collect(Collectors.toList());
        if (!parts.stream().allMatch(this::hasOneReceiver)) {
            return List.of();
        }
        return Lists.transform(
                parts,
                part -> new FiveTuple(
                        protocol,
                        IpAddress.valueOf(client),
                        Integer.parseInt(clientPort),
                        part.addresses.address(),
                        part.firstPort));
    }

    static Optional<Protocol> protocolOf(Delivery delivery) {
        return Optional.ofNullable(delivery.arriving.get(HeaderField.PROTOCOL))
                .map(Integer::valueOf)
                .flatMap(Protocol::of);
    }

    /** The frames of a delivery that is limited to one sender and one class of frames that belong to no connection. */
    static Optional<FrameClass> frameClassOf(Delivery delivery) {
        Map<HeaderField, String> sent = delivery.packets;
        Predicate<HeaderField> isExact =
                field -> sent.containsKey(field) && !sent.get(field).contains("/");
        if (!delivery.rewritten.isEmpty()
                || !Stream.of(
                                HeaderField.SOURCE_MAC,
                                HeaderField.DESTINATION_MAC,
                                HeaderField.VLAN,
                                HeaderField.ETHER_TYPE)
                        .allMatch(isExact)) {
            return Optional.empty();
        }
        Optional<FiveTuple> packets = protocolOf(delivery)
                .filter(protocol -> isExact.test(HeaderField.SOURCE)
                        && isExact.test(HeaderField.DESTINATION)
                        && (!protocol.hasPorts() || isExact.test(HeaderField.DESTINATION_PORT)))
                .map(protocol -> new FiveTuple(
                                protocol,
                                IpAddress.valueOf(sent.get(HeaderField.SOURCE)),
                                0,
                                IpAddress.valueOf(sent.get(HeaderField.DESTINATION)),
                                Integer.parseInt(sent.getOrDefault(HeaderField.DESTINATION_PORT, "0")))
                        .fromAnyPort());
        Station sender = new Station(
                delivery.from,
                VlanId.vlanId(sent.get(HeaderField.VLAN)),
                MacAddress.valueOf(sent.get(HeaderField.SOURCE_MAC)));
        return Optional.of(new FrameClass(
                        sender,
                        MacAddress.valueOf(sent.get(HeaderField.DESTINATION_MAC)),
                        Integer.decode(sent.get(HeaderField.ETHER_TYPE)),
                        packets))
                .filter(FrameClass::canHaveFlows);
    }

    static boolean isLimited(Delivery delivery) {
        return protocolOf(delivery).isPresent()
                && Stream.of(HeaderField.SOURCE, HeaderField.DESTINATION)
                        .allMatch(field -> prefix(delivery, field).isPresent())
                && Stream.of(HeaderField.SOURCE, HeaderField.DESTINATION).anyMatch(delivery.arriving::containsKey);
    }

    private boolean hasOneReceiver(TargetRange part) {
        return TargetSplitter.isGrantable(part)
                && (Addresses.isSingle(part.addresses)
                        || policy.locationOf(part.addresses.address()).router.isPresent());
    }

    /** For any other mask than a block's, the smallest range that has all its ports. */
    private static TargetRange targets(Delivery delivery, IpPrefix servers, Protocol protocol, HeaderField field) {
        if (!protocol.hasPorts() || delivery.arriving.containsKey(field)) {
            int port = Integer.parseInt(delivery.arriving.getOrDefault(field, "0"));
            return new TargetRange(servers, protocol, port, port);
        }
        MaskedValue ports = delivery.ranges.getOrDefault(field, field.masked(0, 0));
        int first = ports.value.intValue();
        return new TargetRange(servers, protocol, first, first | ~ports.mask.intValue() & PortRange.MAX_PORT);
    }

    /** For any other mask than a prefix's, the smallest prefix that has all its addresses. */
    private static Optional<IpPrefix> prefix(Delivery delivery, HeaderField field) {
        if (delivery.arriving.containsKey(field)) {
            return Optional.of(IpAddress.valueOf(delivery.arriving.get(field)).toIpPrefix());
        }
        return Optional.ofNullable(delivery.ranges.get(field)).map(values -> {
            MaskedValue first = new MaskedValue(values.bits, values.value, BigInteger.ONE.negate());
            return IpPrefix.valueOf(
                    IpAddress.valueOf(field.format(first)),
                    values.bits - first.mask.xor(values.mask).bitLength());
        });
    }
}
