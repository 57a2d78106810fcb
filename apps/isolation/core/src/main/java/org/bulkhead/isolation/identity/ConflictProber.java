package org.bulkhead.isolation.identity;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.FrameBuilder;
import org.onlab.packet.IpAddress;

/**
 * Settles a claim on what another device holds by asking that device, on its own port. If it answers, the claim was
 * spoofing. If it stays silent, it is gone.
 */
@RequiredArgsConstructor
final class ConflictProber {

    private static final long SILENCE_MILLIS = 2_000;
    private static final long PROBE_MILLIS = 500;

    /** A host sends its first ARP probe within a second of starting, and is done 2 s after its last (RFC 5227). */
    private static final long PROBE_WAIT_MILLIS = 1_000;

    private static final long PROBING_MILLIS = 5_000;
    private static final long KEEP_MILLIS = 10_000;
    private static final int MAX_CLAIMANTS = 16;

    private final EngineContext context;
    private final Topology topology;
    private final BindingTable bindings;
    private final Predicate<Binding> quarantined;
    private final Map<List<Object>, Conflict> open = new HashMap<>();

    /** Whether the holder must give up an address or, where that is null, its MAC address. */
    boolean mustGiveUp(HostState holder, IpAddress address, Station claimant, long now) {
        if (quarantined.test(holder.binding) && holder.station().port.equals(claimant.port)) {
            spoofed(claimant, address + ", the address of a device in quarantine", now);
            return false;
        }
        return holder.isUnplugged() && !topology.isUp(holder.station().port)
                || wentUnanswered(holder, address, claimant, now);
    }

    void spoofed(Station claimant, String what, long now) {
        // Rules from before a restart still send others' frames over trunks that are not yet known as such.
        boolean mayBeTrunk = topology.isBeingDiscovered(claimant.port.deviceId(), now)
                && bindings.onPort(claimant.port).isEmpty();
        if (!mayBeTrunk) {
            context.alert("spoofing", claimant, "used " + what);
        }
    }

    private boolean wentUnanswered(HostState holder, IpAddress address, Station claimant, long now) {
        List<Object> key = key(holder, address);
        Conflict conflict = open.get(key);
        if (conflict == null || conflict.answered && now - conflict.started >= SILENCE_MILLIS) {
            conflict = new Conflict(holder, address, now);
            open.put(key, conflict);
            conflict.probe(now);
        }
        if (conflict.answered) {
            spoofed(claimant, conflict.what(), now);
        } else if (now - conflict.started >= SILENCE_MILLIS) {
            open.remove(key);
            return true;
        } else if (conflict.claimants.size() < MAX_CLAIMANTS) {
            conflict.claimants.add(claimant);
        }
        return false;
    }

    /** Any frame defends a device's MAC address, but only a frame from an address defends that address. */
    void onFrameFrom(HostState device, IpAddress address, long now) {
        if (!open.isEmpty()) {
            answer(open.get(key(device, null)), now);
            answer(open.get(key(device, address)), now);
        }
    }

    void tick(long now) {
        open.values().removeIf(conflict -> now - conflict.started > KEEP_MILLIS);
        for (Conflict conflict : open.values()) {
            boolean running = !conflict.answered && now - conflict.started < SILENCE_MILLIS;
            if (running && now - conflict.probed >= PROBE_MILLIS) {
                conflict.probe(now);
            }
        }
    }

    private void answer(Conflict conflict, long now) {
        if (conflict != null && !conflict.answered) {
            conflict.answered = true;
            conflict.claimants.forEach(claimant -> spoofed(claimant, conflict.what(), now));
        }
    }

    private static List<Object> key(HostState holder, IpAddress address) {
        return Arrays.asList(holder, address);
    }

    @RequiredArgsConstructor
    private final class Conflict {
        final HostState holder;
        final IpAddress address;
        final long started;
        final Set<Station> claimants = new HashSet<>();
        long probed;
        boolean answered;

        void probe(long now) {
            probed = now;
            Station station = holder.station();
            for (IpAddress asked : address == null ? holder.binding.addresses() : Set.of(address)) {
                context.emit(station.port, FrameBuilder.neighbourProbe(asked, station.mac, station.vlan));
                // A host that filters by reverse path may answer only this, and would lose its address without it.
                if (asked.isIp4() && now - started >= PROBE_WAIT_MILLIS && now - holder.probedAt > PROBING_MILLIS) {
                    context.emit(
                            station.port,
                            FrameBuilder.arpRequest(
                                    FrameBuilder.CONTROLLER_MAC,
                                    IpAddress.valueOf(0),
                                    asked,
                                    station.mac,
                                    station.vlan));
                }
            }
        }

        String what() {
            return (address == null ? "the MAC address" : address + ", the address") + " of " + holder.station();
        }
    }
}
