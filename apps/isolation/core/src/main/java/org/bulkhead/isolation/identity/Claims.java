package org.bulkhead.isolation.identity;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Binding.Source;
import org.bulkhead.isolation.model.Station;
import org.bulkhead.isolation.policy.Place;
import org.onlab.packet.IpAddress;

/** Decides which device holds an address. The policy outranks DHCP, which outranks first use. */
final class Claims {
    private static final int ADDRESSES_PER_FAMILY = 64;

    private final Context context;
    private final Bindings bindings;
    private final Challenges challenges;

    Claims(Context context, Bindings bindings, Challenges challenges) {
        this.context = context;
        this.bindings = bindings;
        this.challenges = challenges;
    }

    /** Whether the device gets an address that it has begun to use. */
    boolean claim(Device device, IpAddress address, long now) {
        Device holder = bindings.holder(address);
        if (holder != null) {
            boolean takesBack = now - device.lost.getOrDefault(address, Device.NEVER) < Device.RETURN_MILLIS
                    && holder.binding.sources.get(address) != Source.DHCP;
            if (!takesBack && !challenges.yields(holder, address, device.station(), now)) {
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
        Device device = bindings.device(station);
        if (device == null || !mayHold(station, address)) {
            return;
        }
        for (Map.Entry<IpAddress, Source> held : device.binding.sources.entrySet()) {
            if (held.getValue() == Source.DHCP && !held.getKey().equals(address)) {
                bindings.update(device, device.binding.without(held.getKey()), now);
            }
        }
        device.leased = address;
        Device holder = bindings.holder(address);
        if (holder == device || holder != null && holder.binding.sources.get(address) == Source.FIRST_USE) {
            give(device, address, now);
        } else {
            claim(device, address, now);
        }
    }

    void give(Device device, IpAddress address, long now) {
        Device holder = bindings.holder(address);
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

    void keepWhatItMayHold(Device device, Station station, long now) {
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

    private Source sourceOf(Device device, IpAddress address) {
        if (context.policy().placeOf(address).attachment.isPresent()) {
            return Source.POLICY;
        }
        return address.equals(device.leased) ? Source.DHCP : Source.FIRST_USE;
    }

    private boolean mayHold(Station station, IpAddress address) {
        Place place = context.policy().placeOf(address);
        return place.admits(station) && place.router.isEmpty();
    }
}
