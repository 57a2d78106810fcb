package org.bulkhead.isolation.identity;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Binding.Source;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.AddressLocation;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.PolicyDocument;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.northbound.api.Addresses;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/**
 * Decides who a frame is from. ONOS's host table cannot say, since one forged frame rewrites it.
 *
 * <p>A holder keeps an address as long as it answers probes for it. Whoever takes over from an absent holder gets a binding of its own, and so none
 * of the holder's grants. docs/reference/identity.md has the rules in full.
 */
public final class SourceGuard {
    /** What depends on a binding. */
    public interface Usage {
        boolean isInQuarantine(Binding binding);

        boolean isInUse(Binding binding);

        boolean wasGrantedSince(Binding binding, long time);

        /** When it was last known to send to a service, or 0. */
        long lastUsed(Binding binding);
    }

    /** The reports of two switches may overtake each other. */
    private static final long SKEW_MILLIS = 1_000;

    /** A flood can hold a packet-in up for seconds. */
    private static final long LATE_ANSWER_MILLIS = 10_000;

    private static final long FORGET_MILLIS = 86_400_000;
    private static final long FORGET_WHEN_CROWDED_MILLIS = 600_000;

    private final EngineContext context;
    private final Topology topology;
    private final BindingTable bindings;
    private final Usage usage;
    private final Supplier<String> ids;
    private final ConflictProber prober;
    private final AddressOwnership ownership;

    public SourceGuard(
            EngineContext context, Topology topology, BindingTable bindings, Usage usage, Supplier<String> ids) {
        this.context = context;
        this.topology = topology;
        this.bindings = bindings;
        this.usage = usage;
        this.ids = ids;
        this.prober = new ConflictProber(context, topology, bindings, usage::isInQuarantine);
        this.ownership = new AddressOwnership(context, bindings, prober);
    }

    /** The binding of a station that sends from this address, or from none if it is null. Empty: drop the frame. */
    public Optional<Binding> admit(Station station, IpAddress address, long now) {
        Policy policy = context.policy();
        AddressLocation location = address == null ? null : policy.locationOf(address);
        if (location != null && !location.admits(station)) {
            String owner =
                    location.attachment.map(only -> "belongs on " + only.port).orElse("is in none of the networks");
            prober.spoofed(station, address + ", which " + owner, now);
            return Optional.empty();
        }
        if (!policy.admitsMac(station)) {
            prober.spoofed(station, "a MAC address that is pinned to another port", now);
            return Optional.empty();
        }
        HostState device = identify(station, location != null && location.attachment.isPresent(), now);
        if (device == null) {
            return Optional.empty();
        }
        bindings.noteFrame(device, now);
        prober.onFrameFrom(device, address, now);
        boolean settled = location == null || location.router.isPresent() || bindings.holder(address) == device;
        return settled || ownership.claim(device, address, now) ? Optional.of(device.binding) : Optional.empty();
    }

    /** Takes from each device what the policy no longer lets it have, and enters the devices that it pins. */
    public void applyPolicy(long now) {
        for (HostState device : bindings.devices()) {
            if (context.policy().admitsMac(device.station())) {
                ownership.retainAllowedAddresses(device, device.station(), now);
            } else {
                bindings.remove(device, now);
            }
        }
        for (PolicyDocument.Pin pin : context.policy().pins) {
            for (IpPrefix prefix : pin.addresses) {
                if (pin.mac != null && Addresses.isSingle(prefix)) {
                    Station station = pin.location().station();
                    HostState known = bindings.device(station);
                    ownership.give(known == null ? enter(station, now) : known, prefix.address(), now);
                }
            }
        }
    }

    /** A configured DHCP server has leased these addresses, of one IP version, to the station. */
    public void lease(Station station, List<IpAddress> addresses, long now) {
        ownership.lease(station, addresses, now);
    }

    /** For a frame that was not admitted: runs the task if its station proves to be a device that has roamed. */
    public void afterRoam(Station station, LongConsumer task) {
        bindings.sameMacElsewhere(station).forEach(device -> prober.afterRoam(device, station, task));
    }

    /** A device that has been admitted is checking that an IPv4 address is free (RFC 5227). */
    public void noteAddressProbe(Station station, long now) {
        bindings.device(station).probedAt = now;
    }

    public void tick(long now) {
        prober.tick(now);
    }

    public void expireBindings(long now) {
        for (HostState device : bindings.devices()) {
            device.lost.values().removeIf(time -> now - time >= HostState.RETURN_MILLIS);
            if (isRemovable(device, FORGET_MILLIS, now)) {
                bindings.remove(device, now);
            }
        }
    }

    /** {@code placed}: the policy puts the frame's address on this port, so no other device may lock it out. */
    private HostState identify(Station station, boolean placed, long now) {
        HostState known = bindings.device(station);
        if (known != null && !known.isDisplaced()) {
            return known;
        }
        List<HostState> sameMacElsewhere = bindings.sameMacElsewhere(station);
        Optional<HostState> mover = sameMacElsewhere.stream()
                .filter(other -> hasMoved(other, station, now))
                .min(Comparator.comparingLong(other -> other.binding.since));
        if (known != null && (mover.isPresent() || now - known.displacedAt >= HostState.RETURN_MILLIS)) {
            bindings.remove(known, now);
            known = null;
        }
        List<HostState> conflicting = sameMacElsewhere.stream()
                .filter(other -> !other.isDisplaced() && other != mover.orElse(null))
                .collect(Collectors.toList());
        if (mover.isPresent() || known != null) {
            HostState device = mover.isPresent() ? move(mover.get(), station, now) : known;
            device.displacedAt = HostState.NEVER;
            conflicting.stream()
                    .filter(other -> other.binding.since > device.binding.since && !isPlaced(other))
                    .forEach(newer -> bindings.remove(newer, now));
            return device;
        }
        if (!placed && conflicting.size() == 1 && mayRoam(conflicting.get(0), station, now)) {
            HostState device = conflicting.get(0);
            prober.watchForRoam(device, station, time -> roam(device, station, time), now);
        }
        if (placed) {
            conflicting.forEach(
                    other -> context.alert("spoofing", station, "shares its MAC address with " + other.station()));
        } else if (conflicting.stream().allMatch(other -> prober.mustGiveUp(other, null, station, now))) {
            conflicting.forEach(other -> displace(other, now));
        } else {
            return null;
        }
        return makeRoom(station, now) ? enter(station, now) : null;
    }

    /** A move is a port going down and then another coming up. A port that was up all along proves nothing. */
    private boolean hasMoved(HostState device, Station to, long now) {
        long window = context.settings().moveSeconds * 1000L;
        if (to.equals(device.movedFrom) && now - device.movedAt < Math.min(window, device.returnMillis)) {
            // An impostor who left a binding for the real device to move into must not get what that has earned since.
            return !usage.wasGrantedSince(device.binding, device.movedAt);
        }
        return device.station().vlan.equals(to.vlan)
                && now - device.unpluggedAt < window
                && (device.isDisplaced() || !topology.isUp(device.station().port))
                && topology.cameUpAfter(to.port, device.unpluggedAt - SKEW_MILLIS);
    }

    /**
     * No switch can tell a device that has roamed from a copy of one that has fallen silent. So it must have been in use just now, and the new port must not have been caught with a copy.
     */
    private boolean mayRoam(HostState device, Station to, long now) {
        long window = Math.min(context.settings().roamSeconds, context.settings().moveSeconds) * 1000L;
        return topology.isUp(device.station().port)
                && !device.isUnplugged()
                && device.station().vlan.equals(to.vlan)
                && !isPlaced(device)
                && !device.binding.addresses().isEmpty()
                && !device.isCopiedAt(to.port, now)
                && now - Math.max(usage.lastUsed(device.binding), device.movedAt) < window;
    }

    private void roam(HostState device, Station to, long now) {
        if (bindings.device(device.station()) == device
                && bindings.device(to) == null
                && topology.isUp(to.port)
                && mayRoam(device, to, now)
                && context.policy().admitsMac(to)
                && makeRoom(to, now)) {
            // A late answer takes it back. Any later claim from the old port could be a copy there, and is asked about
            // like this one.
            move(device, to, now).returnMillis = LATE_ANSWER_MILLIS;
        }
    }

    private HostState move(HostState device, Station to, long now) {
        context.alert("move", to, "moved here from " + device.station().port + ", with its grants");
        // The old port keeps precedence for a while, in case this is an impostor and the device was only restarting.
        device.movedFrom = to.equals(device.movedFrom) ? null : device.station();
        device.movedAt = now;
        device.returnMillis = Long.MAX_VALUE;
        device.unpluggedAt = HostState.NEVER;
        ownership.retainAllowedAddresses(device, to, now);
        return device;
    }

    private void displace(HostState device, long now) {
        device.displacedAt = now;
        device.binding.addresses().forEach(address -> device.noteLoss(address, now));
        bindings.update(device, device.binding.withSources(Map.of()), now);
    }

    private boolean makeRoom(Station station, long now) {
        List<HostState> neighbours = bindings.onPort(station.port);
        if (neighbours.size() < context.settings().devicesPerPort) {
            return true;
        }
        Optional<HostState> idle = neighbours.stream()
                .filter(device -> isRemovable(device, FORGET_WHEN_CROWDED_MILLIS, now))
                .findFirst();
        idle.ifPresentOrElse(
                device -> bindings.remove(device, now),
                () -> context.alert("refusal", station, "not admitted: its port has devicesPerPort devices already"));
        return idle.isPresent();
    }

    private boolean isRemovable(HostState device, long silence, long now) {
        return now - device.lastSeen > silence && !isPlaced(device) && !usage.isInUse(device.binding);
    }

    private static boolean isPlaced(HostState device) {
        return device.binding.sources.containsValue(Source.POLICY);
    }

    private HostState enter(Station station, long now) {
        return bindings.add(new Binding(ids.get(), station, Map.of(), now), now);
    }
}
