package org.bulkhead.isolation.identity;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.bulkhead.common.json.Addresses;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Binding.Source;
import org.bulkhead.isolation.model.Station;
import org.bulkhead.isolation.path.Fabric;
import org.bulkhead.isolation.policy.Pin;
import org.bulkhead.isolation.policy.Place;
import org.bulkhead.isolation.policy.Policy;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;

/**
 * Decides who a frame is from. ONOS's host table cannot say, since one forged frame rewrites it.
 *
 * <p>The policy outranks DHCP, which outranks first use. Among equals, the holder keeps what it defends. Whoever takes
 * over from an absent holder gets a binding of its own and so none of the holder's grants. docs/identity.md has the
 * rules in full.
 */
public final class Registrar {
    /** For this long, a device that comes back to its own port gets back what was taken in its absence. */
    private static final long RETURN_MILLIS = 3_600_000;
    /** The reports of two switches may overtake each other. */
    private static final long SKEW_MILLIS = 1_000;

    private static final long FORGET_MILLIS = 86_400_000;
    private static final long FORGET_WHEN_CROWDED_MILLIS = 600_000;
    private static final int ADDRESSES_PER_FAMILY = 64;

    private final Context context;
    private final Fabric fabric;
    private final Bindings bindings;
    private final Predicate<MacAddress> quarantined;
    private final Predicate<Binding> inUse;
    private final Supplier<String> ids;
    private final Challenges challenges;

    public Registrar(
            Context context,
            Fabric fabric,
            Bindings bindings,
            Predicate<MacAddress> quarantined,
            Predicate<Binding> inUse,
            Supplier<String> ids) {
        this.context = context;
        this.fabric = fabric;
        this.bindings = bindings;
        this.quarantined = quarantined;
        this.inUse = inUse;
        this.ids = ids;
        this.challenges = new Challenges(context, this::spoofed);
    }

    /** The binding of a station that sends from this address, or from none if it is null. Empty: drop the frame. */
    public Optional<Binding> admit(Station station, IpAddress address, long now) {
        Policy policy = context.policy();
        Place place = address == null ? null : policy.placeOf(address);
        if (place != null && !place.admits(station)) {
            String owner =
                    place.attachment.map(only -> "belongs on " + only.port).orElse("is in none of the networks");
            spoofed(station, address + ", which " + owner, now);
            return Optional.empty();
        }
        if (!policy.admitsMac(station)) {
            spoofed(station, "a MAC address that is pinned to another port", now);
            return Optional.empty();
        }
        Device device = identify(station, place != null && place.attachment.isPresent(), now);
        if (device == null) {
            return Optional.empty();
        }
        device.lastSeen = now;
        device.unpluggedAt = Device.NEVER;
        challenges.heard(device, address, now);
        boolean settled = place == null || place.router.isPresent() || bindings.holder(address) == device;
        return settled || claim(device, address, now) ? Optional.of(device.binding) : Optional.empty();
    }

    /** The configured DHCP server has leased an address to the station. */
    public void lease(Station station, IpAddress address, long now) {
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

    /** Takes from each device what the policy no longer lets it have, and enters the devices that it pins. */
    public void applyPolicy(long now) {
        for (Device device : bindings.devices()) {
            if (context.policy().admitsMac(device.station())) {
                keepWhatItMayHold(device, device.station(), now);
            } else {
                bindings.remove(device, now);
            }
        }
        for (Pin pin : context.policy().pins) {
            for (IpPrefix prefix : pin.addresses) {
                if (pin.attachment.mac.isPresent() && Addresses.isSingle(prefix)) {
                    Station station = pin.attachment.station();
                    Device known = bindings.device(station);
                    give(known == null ? enter(station, now) : known, prefix.address(), now);
                }
            }
        }
    }

    public void tick(long now) {
        challenges.tick(now);
    }

    public void forgetTheLongGone(long now) {
        for (Device device : bindings.devices()) {
            device.lost.values().removeIf(time -> now - time >= RETURN_MILLIS);
            if (isDispensable(device, FORGET_MILLIS, now)) {
                bindings.remove(device, now);
            }
        }
    }

    /** {@code placed}: the policy puts the frame's address on this port, so no other device may lock it out. */
    private Device identify(Station station, boolean placed, long now) {
        Device known = bindings.device(station);
        if (known != null && !known.isDisplaced()) {
            return known;
        }
        List<Device> namesakes = bindings.namesakes(station);
        Optional<Device> mover = namesakes.stream()
                .filter(namesake -> hasMoved(namesake, station, now))
                .min(Comparator.comparingLong(namesake -> namesake.binding.since));
        if (known != null && (mover.isPresent() || now - known.displacedAt >= RETURN_MILLIS)) {
            bindings.remove(known, now);
            known = null;
        }
        List<Device> rivals = namesakes.stream()
                .filter(namesake -> !namesake.isDisplaced() && namesake != mover.orElse(null))
                .collect(Collectors.toList());
        if (mover.isPresent() || known != null) {
            Device device = mover.isPresent() ? move(mover.get(), station, now) : known;
            device.displacedAt = Device.NEVER;
            rivals.stream()
                    .filter(rival -> rival.binding.since > device.binding.since && !isPlaced(rival))
                    .forEach(usurper -> bindings.remove(usurper, now));
            return device;
        }
        if (placed) {
            rivals.forEach(
                    rival -> context.alert("spoofing", station, "shares its MAC address with " + rival.station()));
        } else if (rivals.stream().allMatch(rival -> yields(rival, null, station, now))) {
            rivals.forEach(rival -> displace(rival, now));
        } else {
            return null;
        }
        return makeRoom(station, now) ? enter(station, now) : null;
    }

    /** A move is a port going down and then another coming up. A port that was up all along proves nothing. */
    private boolean hasMoved(Device device, Station to, long now) {
        long window = context.settings().moveSeconds * 1000L;
        if (to.equals(device.movedFrom) && now - device.movedAt < window) {
            return true;
        }
        return device.station().vlan.equals(to.vlan)
                && now - device.unpluggedAt < window
                && (device.isDisplaced() || !fabric.isUp(device.station().port))
                && fabric.cameUpAfter(to.port, device.unpluggedAt - SKEW_MILLIS);
    }

    private Device move(Device device, Station to, long now) {
        context.alert("move", to, "moved here from " + device.station().port + ", with its grants");
        // The old port keeps precedence for a while, in case this is an impostor and the device was only restarting.
        device.movedFrom = to.equals(device.movedFrom) ? null : device.station();
        device.movedAt = now;
        device.unpluggedAt = Device.NEVER;
        keepWhatItMayHold(device, to, now);
        return device;
    }

    private void displace(Device device, long now) {
        device.displacedAt = now;
        device.binding.addresses().forEach(address -> device.noteLoss(address, now));
        bindings.update(device, new Binding(device.binding.id, device.station(), Map.of(), device.binding.since), now);
    }

    private boolean claim(Device device, IpAddress address, long now) {
        Device holder = bindings.holder(address);
        if (holder != null) {
            boolean takesBack = now - device.lost.getOrDefault(address, Device.NEVER) < RETURN_MILLIS
                    && holder.binding.sources.get(address) != Source.DHCP;
            if (!takesBack && !yields(holder, address, device.station(), now)) {
                return false;
            }
            if (!takesBack) {
                holder.noteLoss(address, now);
            }
        }
        give(device, address, now);
        return true;
    }

    private boolean yields(Device holder, IpAddress address, Station claimant, long now) {
        if (quarantined.test(holder.station().mac) && holder.station().port.equals(claimant.port)) {
            spoofed(claimant, address + ", the address of a device in quarantine", now);
            return false;
        }
        return holder.isUnplugged() && !fabric.isUp(holder.station().port)
                || challenges.wentUnanswered(holder, address, claimant, now);
    }

    private void give(Device device, IpAddress address, long now) {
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

    private Source sourceOf(Device device, IpAddress address) {
        if (context.policy().placeOf(address).attachment.isPresent()) {
            return Source.POLICY;
        }
        return address.equals(device.leased) ? Source.DHCP : Source.FIRST_USE;
    }

    private void keepWhatItMayHold(Device device, Station station, long now) {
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

    private boolean mayHold(Station station, IpAddress address) {
        Place place = context.policy().placeOf(address);
        return place.admits(station) && place.router.isEmpty();
    }

    private boolean makeRoom(Station station, long now) {
        List<Device> neighbours = bindings.onPort(station.port);
        if (neighbours.size() < context.settings().devicesPerPort) {
            return true;
        }
        Optional<Device> idle = neighbours.stream()
                .filter(device -> isDispensable(device, FORGET_WHEN_CROWDED_MILLIS, now))
                .findFirst();
        idle.ifPresentOrElse(
                device -> bindings.remove(device, now),
                () -> context.alert("refusal", station, "not admitted: its port has devicesPerPort devices already"));
        return idle.isPresent();
    }

    private boolean isDispensable(Device device, long silence, long now) {
        return now - device.lastSeen > silence && !isPlaced(device) && !inUse.test(device.binding);
    }

    private static boolean isPlaced(Device device) {
        return device.binding.sources.containsValue(Source.POLICY);
    }

    private Device enter(Station station, long now) {
        return bindings.add(new Binding(ids.get(), station, Map.of(), now), now);
    }

    private void spoofed(Station claimant, String what, long now) {
        // Rules from before a restart still send others' frames over trunks that are not yet known as such.
        boolean mayBeTrunk = fabric.isBeingDiscovered(claimant.port.deviceId(), now)
                && bindings.onPort(claimant.port).isEmpty();
        if (!mayBeTrunk) {
            context.alert("spoofing", claimant, "used " + what);
        }
    }
}
