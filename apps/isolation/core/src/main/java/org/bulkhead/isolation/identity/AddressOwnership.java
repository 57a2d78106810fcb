package org.bulkhead.isolation.identity;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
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
        if (address.isIp6()) {
            dropGivenUp(device, address, now);
        }
        return true;
    }

    /** A device takes a new privacy address every day, and each old one would keep its flows. */
    private void dropGivenUp(HostState device, IpAddress newest, long now) {
        device.binding.sources.forEach((held, source) -> {
            if (held.isIp6() && source == Source.FIRST_USE && !held.equals(newest)) {
                prober.whenGivenUp(
                        device,
                        held,
                        time -> {
                            if (bindings.holder(held) == device) {
                                bindings.update(device, device.binding.without(held), time);
                            }
                        },
                        now);
            }
        });
    }

    void lease(Station station, List<IpAddress> offered, long now) {
        HostState device = bindings.device(station);
        List<IpAddress> addresses = offered.stream()
                .filter(address -> mayHold(station, address))
                .limit(ADDRESSES_PER_FAMILY)
                .collect(Collectors.toList());
        if (device == null || addresses.isEmpty()) {
            return;
        }
        Predicate<IpAddress> isReplaced =
                held -> held.version() == addresses.get(0).version() && !addresses.contains(held);
        device.binding.sources.forEach((held, source) -> {
            if (source == Source.DHCP && isReplaced.test(held)) {
                bindings.update(device, device.binding.without(held), now);
            }
        });
        device.leased.removeIf(isReplaced);
        device.leased.addAll(addresses);
        addresses.forEach(address -> takeLease(device, address, now));
    }

    private void takeLease(HostState device, IpAddress address, long now) {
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
        Binding binding = device.binding.withStation(station);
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
        return device.leased.contains(address) ? Source.DHCP : Source.FIRST_USE;
    }

    private boolean mayHold(Station station, IpAddress address) {
        AddressLocation location = context.policy().locationOf(address);
        return location.admits(station) && location.router.isEmpty();
    }
}
