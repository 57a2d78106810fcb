package org.bulkhead.isolation.api.policy;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bulkhead.net.api.PrefixTable;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.InputErrors;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** Collects what a policy says about where addresses are, and finds where it says two things. */
final class AddressLocations {
    final SetMultimap<MacAddress, ConnectPoint> pinnedMacs = HashMultimap.create();

    private final Map<IpPrefix, AddressLocation> locations = new HashMap<>();
    private final Map<IpPrefix, String> firstSaidBy = new HashMap<>();
    private final Set<ConnectPoint> trunks;
    private final InputErrors errors;

    AddressLocations(Policy policy, InputErrors errors) {
        this.errors = errors;
        trunks = policy.trunks;
        put("networks", policy.networks, AddressLocation.ANYWHERE);
        PolicyChecker.forEach("routers", policy.routers, (entry, router) -> {
            put(entry + ".prefixes", router.prefixes, AddressLocation.behind(router));
            pin(entry, Lists.transform(router.addresses, IpAddress::toIpPrefix), router.attachment);
        });
        PolicyChecker.forEach("pins", policy.pins, (entry, pin) -> pin(entry, pin.addresses, pin.location()));
        PolicyChecker.forEach(
                "devices",
                policy.document.devices,
                (entry, device) -> pin(entry, device.prefixes(), device.location()));
        PolicyChecker.forEach(
                "services",
                policy.services,
                (entry, service) -> service.attachment.ifPresent(at -> pin(entry, service.addresses, at)));
    }

    PrefixTable<AddressLocation> toTable() {
        PrefixTable<AddressLocation> table = new PrefixTable<>();
        locations.forEach(table::add);
        return table;
    }

    private void pin(String entry, List<IpPrefix> addresses, Attachment attachment) {
        if (trunks.contains(attachment.port)) {
            errors.add(entry + ".attachment", attachment.port + " is one of the trunks");
        }
        put(entry + ".addresses", addresses, AddressLocation.at(attachment));
        attachment.mac.ifPresent(mac -> pinnedMacs.put(mac, attachment.port));
    }

    private void put(String field, List<IpPrefix> prefixes, AddressLocation location) {
        for (IpPrefix prefix : prefixes) {
            firstSaidBy.putIfAbsent(prefix, field);
            locations.merge(prefix, location, (known, added) -> {
                if (!agree(known, added)) {
                    errors.add(
                            field, Addresses.format(prefix) + " is put somewhere else by " + firstSaidBy.get(prefix));
                    return known;
                }
                return known.attachment.flatMap(attachment -> attachment.mac).isPresent() ? known : added;
            });
        }
    }

    private static boolean agree(AddressLocation one, AddressLocation other) {
        if (one.attachment.isEmpty() || other.attachment.isEmpty()) {
            return one == other;
        }
        return one.router.equals(other.router) && one.attachment.get().agreesWith(other.attachment.get());
    }
}
