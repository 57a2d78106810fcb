package org.bulkhead.isolation.review;

import com.google.common.collect.Maps;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.DeviceCandidate;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.DeviceDocument;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.PolicyDocument;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.InputErrors;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;

/** Finds the devices that an operator may confirm, and turns them into entries of the policy. */
public final class DeviceCandidates {
    private DeviceCandidates() {}

    public static List<DeviceCandidate> of(
            Policy policy, Collection<DeviceCandidate> imported, List<Binding> bindings) {
        Map<MacAddress, DeviceCandidate> found = new LinkedHashMap<>();
        imported.forEach(device -> found.put(device.mac, device));
        for (Binding device : bindings) {
            Station station = device.station;
            // One with no address has given way to its MAC address on another port, or has yet to get one.
            if (!device.addresses().isEmpty()) {
                found.computeIfPresent(
                        station.mac, (mac, listed) -> listed.attachment.isPresent() ? listed : listed.at(station));
                byFingerprint(policy, device).ifPresent(match -> found.putIfAbsent(station.mac, match.at(station)));
            }
        }
        policy.document.devices.forEach(confirmed -> found.remove(confirmed.mac));
        return List.copyOf(found.values());
    }

    /** Adds the candidates with these MAC addresses to the document. */
    public static void confirm(List<MacAddress> macs, List<DeviceCandidate> candidates, PolicyDocument document) {
        Map<MacAddress, DeviceCandidate> byMac = Maps.uniqueIndex(candidates, candidate -> candidate.mac);
        EntryNames names = new EntryNames(document);
        InputErrors errors = new InputErrors();
        for (MacAddress mac : new LinkedHashSet<>(macs)) {
            DeviceCandidate candidate = byMac.get(mac);
            if (candidate == null || candidate.attachment.isEmpty()) {
                errors.add(
                        "macs",
                        Addresses.format(mac)
                                + (candidate == null
                                        ? " does not wait for confirmation"
                                        : " has not been seen; plug it in, or import it with its port"));
                continue;
            }
            DeviceDocument device = new DeviceDocument();
            device.name = names.take(candidate.name);
            device.description = candidate.description;
            device.type = candidate.type;
            device.mac = mac;
            device.attachment = candidate.attachment.get();
            device.vlan = candidate.vlan.equals(VlanId.NONE) ? null : candidate.vlan;
            device.addresses = candidate.addresses;
            document.devices.add(device);
        }
        errors.throwIfAny();
    }

    /** The given text, or else the type and the MAC address. */
    static String nameFor(String given, String type, MacAddress mac) {
        return EntryNames.like(
                EntryNames.like(given).isEmpty()
                        ? type + "-" + Addresses.format(mac).replace(":", "")
                        : given);
    }

    private static Optional<DeviceCandidate> byFingerprint(Policy policy, Binding device) {
        MacAddress mac = device.station.mac;
        return device.fingerprint
                .filter(any -> device.owner.isEmpty())
                .flatMap(request -> policy.document.deviceTypes.stream()
                        .filter(type -> type.matches(request))
                        .findFirst()
                        .map(type -> new DeviceCandidate(
                                mac,
                                nameFor(request.hostname, type.name, mac),
                                "",
                                type.name,
                                DeviceCandidate.Origin.DHCP,
                                List.of(),
                                Optional.empty(),
                                VlanId.NONE)));
    }
}
