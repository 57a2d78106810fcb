package org.bulkhead.isolation.api.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bulkhead.net.api.AddressMap;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.HashedValue;
import org.bulkhead.net.api.PrefixTable;
import org.bulkhead.northbound.api.Addresses;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** A policy's services by address. */
final class ServiceIndex {
    private final List<NetworkService> services;
    private final Function<IpAddress, AddressLocation> locations;

    /** For a single address it is known beforehand whether the service is there, which spares a look-up. */
    private final AddressMap<CompactService> byHost = new AddressMap<>();

    private final PrefixTable<CompactService> byNetwork = new PrefixTable<>();

    ServiceIndex(List<NetworkService> services, Function<IpAddress, AddressLocation> locations) {
        this.services = services;
        this.locations = locations;
        for (int index = 0; index < services.size(); index++) {
            for (IpPrefix prefix : services.get(index).addresses) {
                if (!Addresses.isSingle(prefix)) {
                    byNetwork.add(prefix, new CompactService(services.get(index), index, null));
                }
            }
        }
        for (int index = services.size() - 1; index >= 0; index--) {
            NetworkService service = services.get(index);
            for (IpPrefix prefix : service.addresses) {
                if (Addresses.isSingle(prefix) && service.isAt(locations.apply(prefix.address()))) {
                    byHost.put(prefix.address(), new CompactService(service, index, byHost.get(prefix.address())));
                }
            }
        }
    }

    /** Most specific address first, and then in the policy's order. */
    List<CompactService> at(IpAddress address) {
        HashedValue<CompactService> stored = byHost.getHashed(address);
        CompactService first = stored == null ? null : new CompactService(stored);
        List<CompactService> byPrefix = byNetwork.covering(address);
        if (first != null && first.next == null && byPrefix.isEmpty()) {
            return List.of(first);
        }
        List<CompactService> found = new ArrayList<>();
        for (CompactService candidate = first; candidate != null; candidate = candidate.next) {
            found.add(candidate);
        }
        for (CompactService candidate : byPrefix) {
            if (services.get(candidate.index).isAt(locations.apply(address))) {
                found.add(candidate);
            }
        }
        return found;
    }

    /** Usually all at the address take the connection, and then no second list is made. */
    List<CompactService> to(FiveTuple connection) {
        List<CompactService> all = at(connection.destination);
        for (int i = 0; i < all.size(); i++) {
            if (!all.get(i).accepts(connection, services)) {
                return all.stream()
                        .filter(candidate -> candidate.accepts(connection, services))
                        .collect(Collectors.toList());
            }
        }
        return all;
    }
}
