package org.bulkhead.isolation.pipeline.conntrack;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.access.TargetRange;
import org.bulkhead.isolation.access.TargetSplitter;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Addresses;

/** The target groups of one policy's services. What is in none of them is left to the exact pipeline. */
public final class TargetGroupIndex {
    private static final int MAX_BLOCKS_OF_A_GROUP = 4_096;
    private static final int MAX_GROUPS_OF_A_SERVICE = 128;
    /** On the campus each address is a next hop of its own, so only a prefix of up to 64 addresses gets groups. */
    private static final int MAX_HOST_BITS = 6;

    public final Policy policy;

    private final TargetSplitter splitter;
    private final Map<NetworkService, List<TargetGroup>> byService = new HashMap<>();
    private final Map<Long, TargetGroup> byId = new HashMap<>();

    public TargetGroupIndex(Policy policy) {
        this.policy = policy;
        splitter = new TargetSplitter(policy);
    }

    public List<TargetGroup> of(NetworkService service) {
        return byService.computeIfAbsent(service, this::group);
    }

    /** The id of the group that has the connection's target, if there is such a group. */
    public OptionalLong idOf(FiveTuple connection) {
        TargetRange target = TargetRange.of(connection);
        return isTrackable(target) ? OptionalLong.of(id(target)) : OptionalLong.empty();
    }

    private List<TargetGroup> group(NetworkService service) {
        SetMultimap<Long, TargetRange> blocks = LinkedHashMultimap.create();
        TargetRange.of(service)
                .flatMap(this::byNextHop)
                .filter(range -> isTrackable(range) && services(range).contains(service))
                .forEach(range -> blocks.putAll(id(range), range.alignedBlocks()));
        if (blocks.keySet().size() > MAX_GROUPS_OF_A_SERVICE) {
            return List.of();
        }
        return blocks.keySet().stream()
                .filter(id -> blocks.get(id).size() <= MAX_BLOCKS_OF_A_GROUP)
                .map(id -> byId.computeIfAbsent(id, any -> new TargetGroup(id, List.copyOf(blocks.get(id)))))
                .collect(Collectors.toList());
    }

    private Stream<TargetRange> byNextHop(TargetRange range) {
        int hostBits = range.addresses.address().toIpPrefix().prefixLength() - range.addresses.prefixLength();
        return splitter.split(range).flatMap(part -> {
            if (policy.locationOf(part.addresses.address()).router.isPresent()) {
                return Stream.of(part);
            }
            return hostBits > MAX_HOST_BITS ? Stream.empty() : byAddress(part);
        });
    }

    private static Stream<TargetRange> byAddress(TargetRange range) {
        return Addresses.isSingle(range.addresses)
                ? Stream.of(range)
                : range.halves().flatMap(TargetGroupIndex::byAddress);
    }

    /** A switch must track no fragment. It cannot tell those of other protocols, nor those of IPv4's ICMP from echo replies. */
    private boolean isTrackable(TargetRange range) {
        return TargetSplitter.isGrantable(range)
                && (range.protocol.hasPorts() || range.protocol == Protocol.ICMP && range.addresses.isIp6())
                && !policy.locationOf(range.addresses.address()).isNowhere();
    }

    private List<NetworkService> services(TargetRange range) {
        return policy.servicesFor(range.firstFrom(range.addresses.address()));
    }

    private long id(TargetRange range) {
        Hasher hash = Hashing.murmur3_128().newHasher().putBoolean(range.addresses.isIp4());
        hash.putBytes(policy.nextHop(range.addresses.address()).toOctets());
        // In their order, which decides whose QoS class holds.
        services(range).forEach(service -> hash.putUnencodedChars(service.name).putChar(' '));
        return hash.hash().asLong();
    }
}
