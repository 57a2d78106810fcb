package org.bulkhead.isolation.api.policy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.bulkhead.northbound.api.InputErrors;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpPrefix;

/** Replaces the names of address sets and device types by what they stand for. */
final class AddressSets {
    /** In the whole policy, counting a set at each use, and a rule once for each of its services. */
    private static final int MAX_EXPANDED = 5_000_000;

    private final InputErrors errors;
    private final Map<String, List<IpPrefix>> sets = new HashMap<>();
    private final Map<String, List<IpPrefix>> deviceTypes = new HashMap<>();
    private long expanded;

    AddressSets(PolicyDocument document, InputErrors errors) {
        this.errors = errors;
        document.deviceTypes.forEach(type -> deviceTypes.put(type.name, new ArrayList<>()));
        for (DeviceDocument device : document.devices) {
            deviceTypes.computeIfAbsent(device.type, any -> new ArrayList<>()).addAll(device.prefixes());
        }
        for (int i = 0; i < document.addressSets.size(); i++) {
            PolicyDocument.AddressSet set = document.addressSets.get(i);
            sets.put(set.name, set.addresses);
            if (deviceTypes.containsKey(set.name)) {
                errors.add("addressSets[" + i + "].name", SafeText.quoted(set.name) + " is also a device type");
            }
        }
    }

    /** A device type stands for the addresses that its devices list. */
    List<IpPrefix> expand(String field, List<AddressEntry> entries) {
        List<IpPrefix> all = new ArrayList<>(entries.size());
        for (int i = 0; i < entries.size(); i++) {
            AddressEntry entry = entries.get(i);
            List<IpPrefix> members = entry.set == null
                    ? List.of(entry.prefix)
                    : sets.getOrDefault(entry.set, deviceTypes.get(entry.set));
            if (members == null) {
                errors.add(
                        field + "[" + i + "]", "no address set or device type is named " + SafeText.quoted(entry.set));
                continue;
            }
            expanded += members.size();
            if (expanded > MAX_EXPANDED) {
                throw ApiException.invalid(
                        field,
                        "with sets and rules written out, the policy has more than the limit of " + MAX_EXPANDED
                                + " addresses");
            }
            all.addAll(members);
        }
        return List.copyOf(new LinkedHashSet<>(all));
    }

    Set<String> deviceTypesIn(List<AddressEntry> entries) {
        return entries.stream()
                .map(entry -> entry.set)
                .filter(deviceTypes::containsKey)
                .collect(Collectors.toSet());
    }
}
