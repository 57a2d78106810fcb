package org.bulkhead.isolation.identity;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Binding.Source;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.AddressLocation;
import org.bulkhead.isolation.context.EngineContext;
import org.onlab.packet.IpAddress;

/** Decides which device holds an address. The policy outranks DHCP, which outranks first use. */
@RequiredArgsConstructor
final class AddressOwnership {
    private static final int ADDRESSES_PER_FAMILY = 64;

    private final EngineContext context;
    private final BindingTable bindings;
    private final ConflictProber prober;

    /** Whether the device gets an address that it has begun to use. */
    boolean claim(HostState device, IpAddress address, long now) {
        HostState holder = bindings.holder(address);
        if (holder != null) {
            boolean takesBack = now - device.lost.getOrDefault(address, HostState.NEVER) < HostState.RETURN_MILLIS
                    && holder.binding.sources.get(address) != Source.DHCP;
            if (!takesBack && !prober.mustGiveUp(holder, address, device.station(), now)) {
                return false;
            }
            if (!takesBack) {
                holder.noteLoss(address, now);
            }
        }
        give(device, address, now);
        return true;
    }

    void lease(Station station, IpAddress address, long now) {
        HostState device = bindings.device(station);
        if (device == null || !mayHold(station, address)) {
            return;
        }
        for (Map.Entry<IpAddress, Source> held : device.binding.sources.entrySet()) {
            if (held.getValue() == Source.DHCP && !held.getKey().equals(address)) {
                bindings.update(device, device.binding.without(held.getKey()), now);
            }
        }
        device.leased = address;
        HostState holder = bindings.holder(address);
        if (holder == device || holder != null && holder.binding.sources.get(address) == Source.FIRST_USE) {
            give(device, address, now);
        } else {
            claim(device, address, now);
        }
    }

    void give(HostState device, IpAddress address, long now) {
        HostState holder = bindings.holder(address);
        if (holder != null && holder != device) {
            context.alert("takeover", device.station(), "took over " + address + " from " + holder.station());
            bindings.update(holder, holder.binding.without(address), now);
        }
        device.lost.remove(address);
        Source source = sourceOf(device, address);
        if (device.binding.sources.get(address) != source) {
            Binding binding = device.binding.with(address, source);
            List<IpAddress> family = binding.addresses().stream()
                    .filter(held -> held.version() == address.version())
                    .collect(Collectors.toList());
            bindings.update(
                    device, family.size() > ADDRESSES_PER_FAMILY ? binding.without(family.get(0)) : binding, now);
        }
    }

    void retainAllowedAddresses(HostState device, Station station, long now) {
        Binding binding = device.binding.at(station);
        for (Map.Entry<IpAddress, Source> held : device.binding.sources.entrySet()) {
            if (!mayHold(station, held.getKey())) {
                binding = binding.without(held.getKey());
            } else if (held.getValue() != Source.DHCP) {
                binding = binding.with(held.getKey(), sourceOf(device, held.getKey()));
            }
        }
        if (!station.equals(device.station()) || !binding.sources.equals(device.binding.sources)) {
            bindings.update(device, binding, now);
        }
    }

    private Source sourceOf(HostState device, IpAddress address) {
        if (context.policy().locationOf(address).attachment.isPresent()) {
            return Source.POLICY;
        }
        return address.equals(device.leased) ? Source.DHCP : Source.FIRST_USE;
    }

    private boolean mayHold(Station station, IpAddress address) {
        AddressLocation location = context.policy().locationOf(address);
        return location.admits(station) && location.router.isEmpty();
    }
}
