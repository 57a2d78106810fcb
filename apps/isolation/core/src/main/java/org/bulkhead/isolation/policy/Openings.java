package org.bulkhead.isolation.policy;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.bulkhead.common.AddressMap;
import org.bulkhead.common.PrefixTable;
import org.bulkhead.common.json.Addresses;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** A policy's services by address. */
final class Openings {
    private final Function<IpAddress, Place> places;

    /** For a single address it is known beforehand whether the service is there, which spares a look-up. */
    private final AddressMap<Opening> byHost = new AddressMap<>();

    private final PrefixTable<Opening> byNetwork = new PrefixTable<>();

    Openings(List<Service> services, Function<IpAddress, Place> places) {
        this.places = places;
        for (Service service : services) {
            service.addresses.stream()
                    .filter(prefix -> !Addresses.isSingle(prefix))
                    .forEach(prefix -> byNetwork.add(prefix, new Opening(service, null)));
        }
        for (Service service : Lists.reverse(services)) {
            for (IpPrefix prefix : service.addresses) {
                if (Addresses.isSingle(prefix) && service.isAt(places.apply(prefix.address()))) {
                    byHost.put(prefix.address(), new Opening(service, byHost.get(prefix.address())));
                }
            }
        }
    }

    /** Most specific address first, and then in the policy's order. */
    List<Opening> at(IpAddress address, Predicate<Opening> filter) {
        List<Opening> found = new ArrayList<>(2);
        for (Opening opening = byHost.get(address); opening != null; opening = opening.next) {
            if (filter.test(opening)) {
                found.add(opening);
            }
        }
        for (Opening opening : byNetwork.covering(address)) {
            if (filter.test(opening) && opening.whole.isAt(places.apply(address))) {
                found.add(opening);
            }
        }
        return found;
    }
}
