package org.bulkhead.fwoffload.pool;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.FirewallStatus;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;

/**
 * Which firewalls live, and which one each device uses. All of a device's connections share its coarse rules, so it is
 * the device that stays on one firewall. Isolation's thread asks too, hence the lock.
 */
public final class FirewallPool {
    /** Called under the pool's lock, so it must not wait. */
    public interface Listener {
        /** {@link #firewallFor} may answer differently now. */
        void changed();

        void cameUp(String firewall);

        void wentDown(String firewall, String cause);

        /** The device has another firewall, or none if that is null. */
        void assigned(IpAddress device, String firewall);
    }

    public static final int MAX_DEVICES = 100_000;
    /** A device counts towards its firewall's load for this long after it was last active. */
    static final long ACTIVE_MILLIS = 300_000;
    /** Time enough for a firewall to report a connection. */
    static final long SETTLE_MILLIS = 1_000;
    /** Ticks that are further apart show that the controller itself was held up. */
    private static final long STALL_MILLIS = 500;

    private final Listener listener;
    private final Map<String, PoolMember> members = new TreeMap<>();
    private final Map<IpAddress, Device> devices = new HashMap<>();
    private final Set<String> drained = new HashSet<>();
    private long silenceMillis;
    private long lastTick;
    /** When the first firewall is back after all were gone, the others' devices wait for them until then; else 0. */
    private long graceUntil;

    public FirewallPool(Listener listener, long now) {
        this.listener = listener;
        lastTick = now;
    }

    public synchronized void restore(Map<IpAddress, String> assignments, Set<String> draining) {
        assignments.forEach((address, firewall) -> devices.put(address, new Device(address.version(), firewall)));
        drained.addAll(draining);
    }

    /** A firewall that has not reported for this long is dead. */
    public synchronized void setSilenceMillis(long millis) {
        silenceMillis = millis;
    }

    public synchronized void wire(Collection<Firewall> firewalls) {
        for (PoolMember member : List.copyOf(members.values())) {
            if (!firewalls.contains(member.firewall)) {
                markDown(member, "its wiring changed");
                members.remove(member.firewall.name);
            }
        }
        firewalls.forEach(firewall -> members.putIfAbsent(firewall.name, new PoolMember(firewall)));
    }

    public synchronized Optional<Firewall> firewallFor(IpAddress address) {
        PoolMember own = memberOf(devices.get(address));
        if (own != null && (own.alive || graceUntil != 0)) {
            return own.alive ? Optional.of(own.firewall) : Optional.empty();
        }
        // By IP version. A grant brings a device's two addresses together, and all IPv4 would go to one firewall.
        return available()
                .min(Comparator.comparing((PoolMember member) -> FirewallStatus.isOverloaded(member.utilisationPercent))
                        .thenComparingInt(member -> member.load.count(address.version())))
                .map(member -> member.firewall);
    }

    /** The device's traffic goes through this firewall from now on. */
    public synchronized void steered(IpAddress address, String firewall, long now) {
        Device device = devices.get(address);
        if (device == null || !device.firewall.equals(firewall)) {
            if (device != null) {
                count(device, false);
            }
            device = new Device(address.version(), firewall);
            devices.put(address, device);
            listener.assigned(address, firewall);
        }
        device.lastActive = now;
        count(device, true);
    }

    /** A firewall has reported a device's connection. False if the device is not its own. */
    public synchronized boolean confirmAssignment(String firewall, IpAddress address, long now) {
        Device device = devices.get(address);
        if (device == null || !device.firewall.equals(firewall)) {
            return false;
        }
        steered(address, firewall, now);
        return true;
    }

    /** Records a report, after which the firewall may have {@code more}. Returns its session. */
    public synchronized long recordReport(String firewall, boolean more, long now) {
        PoolMember member = members.get(firewall);
        if (member == null) {
            throw ApiException.forbidden(
                    "the network configuration wires no firewall named " + SafeText.quoted(firewall));
        }
        member.lastReport = now;
        if (!member.plugged) {
            throw ApiException.unavailable("a switch port of the firewall " + firewall + " is down");
        }
        if (more || !member.alive) {
            member.uncertainUntil = now + SETTLE_MILLIS;
        }
        if (!member.alive) {
            if (members.values().stream().noneMatch(other -> other.alive)) {
                graceUntil = now + silenceMillis;
            }
            member.alive = true;
            member.session = Math.max(now, member.session + 1);
            listener.cameUp(firewall);
            listener.changed();
        }
        return member.session;
    }

    /** An overloaded firewall gets new devices only if all are. */
    public synchronized void setUtilisation(String firewall, Optional<Integer> percent) {
        Optional.ofNullable(members.get(firewall)).ifPresent(member -> member.utilisationPercent = percent);
    }

    /** Sets the firewalls whose two ports are up. */
    public synchronized void setPlugged(Set<Firewall> plugged) {
        for (PoolMember member : members.values()) {
            member.plugged = plugged.contains(member.firewall);
            if (!member.plugged) {
                markDown(member, "one of its switch ports is down");
            }
        }
    }

    /** Call ten times a second. */
    public synchronized void tick(long now) {
        long stalled = now - lastTick > STALL_MILLIS ? now - lastTick : 0;
        lastTick = now;
        for (PoolMember member : members.values()) {
            if (member.alive) {
                member.lastReport = Math.min(now, member.lastReport + stalled);
                if (now - member.lastReport > silenceMillis) {
                    markDown(member, "its agent is silent");
                }
            }
        }
        if (graceUntil != 0) {
            graceUntil += stalled;
            if (now >= graceUntil) {
                graceUntil = 0;
                listener.changed();
            }
        }
    }

    /** Call once a second. Brings the loads up to date, and moves a drained firewall's devices as they fall idle. */
    public synchronized void review(Predicate<IpAddress> hasConnections, long now) {
        members.values().forEach(member -> member.load.clear());
        List<IpAddress> leaving = new ArrayList<>();
        devices.forEach((address, device) -> {
            device.lastActive = hasConnections.test(address) ? now : device.lastActive;
            device.counted = false;
            count(device, device.lastActive > 0 && now - device.lastActive < ACTIVE_MILLIS);
            PoolMember own = memberOf(device);
            if (drained.contains(device.firewall)
                    && own != null
                    && own.alive
                    && now >= Math.max(own.uncertainUntil, device.lastActive + SETTLE_MILLIS)) {
                leaving.add(address);
            }
        });
        if (available().findAny().isPresent()) {
            unassign(leaving);
        }
        if (devices.size() > MAX_DEVICES) {
            unassign(devices.keySet().stream()
                    .sorted(Comparator.comparingLong(address -> devices.get(address).lastActive))
                    .limit(devices.size() - MAX_DEVICES * 9L / 10)
                    .collect(Collectors.toList()));
        }
    }

    /** A drained firewall gets no new device. */
    public synchronized void setDrained(String firewall, boolean drain) {
        require(firewall);
        if (drain ? drained.add(firewall) : drained.remove(firewall)) {
            listener.changed();
        }
    }

    /** Takes all devices off a drained firewall now, which breaks their connections. */
    public synchronized void evacuate(String firewall) {
        unassign(devices.keySet().stream()
                .filter(address -> devices.get(address).firewall.equals(firewall))
                .collect(Collectors.toList()));
    }

    /** The maps have each firewall's open connections, and those that its agent could not track. */
    public synchronized List<FirewallStatus> firewalls(Map<String, Long> connections, Map<String, Long> lost) {
        Map<String, Long> assigned = devices.values().stream()
                .collect(Collectors.groupingBy(device -> device.firewall, Collectors.counting()));
        List<FirewallStatus> all = new ArrayList<>();
        members.forEach((name, member) -> all.add(new FirewallStatus(
                name,
                member.firewall.inside,
                member.firewall.outside,
                member.state(),
                drained.contains(name),
                member.lastReport,
                assigned.getOrDefault(name, 0L),
                member.load.size(),
                connections.getOrDefault(name, 0L),
                lost.getOrDefault(name, 0L),
                member.utilisationPercent)));
        return all;
    }

    /** Each device's firewall. */
    public synchronized Map<IpAddress, String> assignments() {
        Map<IpAddress, String> assignments = new HashMap<>();
        devices.forEach((address, device) -> assignments.put(address, device.firewall));
        return assignments;
    }

    public synchronized List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (members.isEmpty()) {
            warnings.add("No firewall is wired, so inspected services are closed.");
        } else if (members.values().stream().noneMatch(member -> member.alive)) {
            warnings.add("No firewall is alive, so inspected services are closed.");
        } else if (available().findAny().isEmpty()) {
            warnings.add("Every live firewall is drained, so inspected services are closed to new devices.");
        } else {
            members.values().stream()
                    .filter(member -> !member.alive && !drained.contains(member.firewall.name))
                    .forEach(member -> warnings.add("The firewall " + member.firewall.name + " is down."));
        }
        return warnings;
    }

    private void require(String firewall) {
        if (!members.containsKey(firewall)) {
            throw ApiException.notFound("name: there is no firewall " + SafeText.quoted(firewall));
        }
    }

    private Stream<PoolMember> available() {
        return members.values().stream().filter(member -> member.alive && !drained.contains(member.firewall.name));
    }

    private PoolMember memberOf(Device device) {
        return device == null ? null : members.get(device.firewall);
    }

    private void count(Device device, boolean active) {
        PoolMember member = memberOf(device);
        if (member != null && device.counted != active) {
            if (active) {
                member.load.add(device.version);
            } else {
                member.load.remove(device.version);
            }
            device.counted = active;
        }
    }

    /** Isolation then asks again for those that still have rules. */
    private void unassign(List<IpAddress> addresses) {
        for (IpAddress address : addresses) {
            count(devices.remove(address), false);
            listener.assigned(address, null);
        }
        if (!addresses.isEmpty()) {
            listener.changed();
        }
    }

    /** Its devices keep their assignment until they are steered elsewhere, in case it is back first. */
    private void markDown(PoolMember member, String cause) {
        if (member.alive) {
            member.alive = false;
            listener.wentDown(member.firewall.name, cause);
            listener.changed();
        }
    }

    @RequiredArgsConstructor
    private static final class Device {
        final IpAddress.Version version;
        final String firewall;
        long lastActive;
        boolean counted;
    }
}
