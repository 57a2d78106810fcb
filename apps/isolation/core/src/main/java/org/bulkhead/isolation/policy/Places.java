package org.bulkhead.isolation.policy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bulkhead.common.PrefixTable;
import org.bulkhead.common.Problem;
import org.bulkhead.common.json.Addresses;
import org.onlab.packet.IpPrefix;

/** Collects what a policy says about where addresses are, and refuses it if it says two things. */
final class Places {
    private final Map<IpPrefix, Place> places = new HashMap<>();
    private final Map<IpPrefix, String> firstSaidBy = new HashMap<>();

    void put(String field, List<IpPrefix> prefixes, Place place) {
        for (IpPrefix prefix : prefixes) {
            firstSaidBy.putIfAbsent(prefix, field);
            places.merge(prefix, place, (known, added) -> {
                if (!agree(known, added)) {
                    throw Problem.invalid(
                            field, Addresses.format(prefix) + " is put somewhere else by " + firstSaidBy.get(prefix));
                }
                return known.attachment.flatMap(attachment -> attachment.mac).isPresent() ? known : added;
            });
        }
    }

    PrefixTable<Place> toTable() {
        PrefixTable<Place> table = new PrefixTable<>();
        places.forEach(table::add);
        return table;
    }

    private static boolean agree(Place one, Place other) {
        if (one.attachment.isEmpty() || other.attachment.isEmpty()) {
            return one == other;
        }
        return one.router.equals(other.router) && one.attachment.get().agreesWith(other.attachment.get());
    }
}
