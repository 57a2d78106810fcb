package org.bulkhead.isolation.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bulkhead.common.AddressMap;
import org.bulkhead.common.Hashed;
import org.bulkhead.common.PrefixTable;
import org.bulkhead.common.json.Addresses;
import org.bulkhead.common.packet.Connection;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** A policy's services by address. */
final class Openings {
    private final List<Service> services;
    private final Function<IpAddress, Place> places;

    /** For a single address it is known beforehand whether the service is there, which spares a look-up. */
    private final AddressMap<Opening> byHost = new AddressMap<>();

    private final PrefixTable<Opening> byNetwork = new PrefixTable<>();

    Openings(List<Service> services, Function<IpAddress, Place> places) {
        this.services = services;
        this.places = places;
        for (int index = 0; index < services.size(); index++) {
            for (IpPrefix prefix : services.get(index).addresses) {
                if (!Addresses.isSingle(prefix)) {
                    byNetwork.add(prefix, new Opening(services.get(index), index, null));
                }
            }
        }
        for (int index = services.size() - 1; index >= 0; index--) {
            Service service = services.get(index);
            for (IpPrefix prefix : service.addresses) {
                if (Addresses.isSingle(prefix) && service.isAt(places.apply(prefix.address()))) {
                    byHost.put(prefix.address(), new Opening(service, index, byHost.get(prefix.address())));
                }
            }
        }
    }

    /** Most specific address first, and then in the policy's order. */
    List<Opening> at(IpAddress address) {
        Hashed<Opening> stored = byHost.getHashed(address);
        Opening first = stored == null ? null : new Opening(stored);
        List<Opening> wider = byNetwork.covering(address);
        if (first != null && first.next == null && wider.isEmpty()) {
            return List.of(first);
        }
        List<Opening> found = new ArrayList<>();
        for (Opening opening = first; opening != null; opening = opening.next) {
            found.add(opening);
        }
        for (Opening opening : wider) {
            if (services.get(opening.index).isAt(places.apply(address))) {
                found.add(opening);
            }
        }
        return found;
    }

    /** Usually all at the address take the connection, and then no second list is made. */
    List<Opening> to(Connection connection) {
        List<Opening> all = at(connection.destination);
        for (int i = 0; i < all.size(); i++) {
            if (!all.get(i).accepts(connection, services)) {
                return all.stream()
                        .filter(opening -> opening.accepts(connection, services))
                        .collect(Collectors.toList());
            }
        }
        return all;
    }
}
