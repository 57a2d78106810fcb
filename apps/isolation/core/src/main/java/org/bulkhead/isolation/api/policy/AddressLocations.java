package org.bulkhead.isolation.api.policy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bulkhead.net.api.PrefixTable;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.runtime.api.ApiException;
import org.onlab.packet.IpPrefix;

/** Collects what a policy says about where addresses are, and refuses it if it says two things. */
final class AddressLocations {
    private final Map<IpPrefix, AddressLocation> locations = new HashMap<>();
    private final Map<IpPrefix, String> firstSaidBy = new HashMap<>();

    void put(String field, List<IpPrefix> prefixes, AddressLocation location) {
        for (IpPrefix prefix : prefixes) {
            firstSaidBy.putIfAbsent(prefix, field);
            locations.merge(prefix, location, (known, added) -> {
                if (!agree(known, added)) {
                    throw ApiException.invalid(
                            field, Addresses.format(prefix) + " is put somewhere else by " + firstSaidBy.get(prefix));
                }
                return known.attachment.flatMap(attachment -> attachment.mac).isPresent() ? known : added;
            });
        }
    }

    PrefixTable<AddressLocation> toTable() {
        PrefixTable<AddressLocation> table = new PrefixTable<>();
        locations.forEach(table::add);
        return table;
    }

    private static boolean agree(AddressLocation one, AddressLocation other) {
        if (one.attachment.isEmpty() || other.attachment.isEmpty()) {
            return one == other;
        }
        return one.router.equals(other.router) && one.attachment.get().agreesWith(other.attachment.get());
    }
}
