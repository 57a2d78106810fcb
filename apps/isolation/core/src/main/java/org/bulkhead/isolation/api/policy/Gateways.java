package org.bulkhead.isolation.api.policy;

import com.google.common.collect.Collections2;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** The routers' addresses through which traffic goes between the campus's networks. */
final class Gateways {
    private final Policy policy;
    private final Map<IpPrefix, IpAddress> byNetwork = new HashMap<>();

    /** The policy must have its routers and its networks by now. */
    Gateways(Policy policy) {
        this.policy = policy;
        if (policy.document.betweenNetworks != PolicyDocument.Crossing.DIRECT) {
            policy.routers.forEach(router -> router.addresses.forEach(
                    own -> policy.networkOf(own).ifPresent(network -> byNetwork.putIfAbsent(network, own))));
            Multiset<IpAddress.Version> versions =
                    HashMultiset.create(Collections2.transform(byNetwork.keySet(), IpPrefix::version));
            byNetwork.keySet().removeIf(network -> versions.count(network.version()) == 1);
        }
    }

    Optional<IpAddress> of(IpAddress address) {
        return policy.networkOf(address).map(byNetwork::get);
    }

    List<IpAddress> between(IpAddress source, IpAddress destination) {
        if (byNetwork.isEmpty()) {
            return List.of();
        }
        List<IpAddress> found = Stream.of(source, destination)
                .filter(end -> policy.locationOf(end).router.isEmpty()
                        && policy.routerWith(end).isEmpty())
                .flatMap(end -> of(end).stream())
                .distinct()
                .collect(Collectors.toList());
        return found.size() == 2 ? found : List.of();
    }
}
