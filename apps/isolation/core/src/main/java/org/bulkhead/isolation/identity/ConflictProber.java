package org.bulkhead.isolation.identity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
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
    /**
     * They take longer than a dozing Wi-Fi client does to answer, and are over before TCP's second retransmission. Counting
     * them means that a pause of the controller is not taken for silence.
     */
    private static final int ROAM_PROBES = 4;

    private static final long ROAM_PROBE_MILLIS = 90;

    /** A host sends its first ARP probe within a second of starting, and is done 2 s after its last (RFC 5227). */
    private static final long PROBE_WAIT_MILLIS = 1_000;

    private static final long PROBING_MILLIS = 5_000;
    private static final long KEEP_MILLIS = 10_000;
    private static final int MAX_CLAIMANTS = 16;
    private static final int MAX_WAITING = 32;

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

    /** Asks a device on its own port at short intervals, and runs the task if it is silent and there is no other claimant. */
    void watchForRoam(HostState holder, Station claimant, LongConsumer roamed, long now) {
        Conflict conflict = conflictOver(holder, null, now);
        if (conflict.claimants.isEmpty() && !conflict.answered) {
            conflict.roamer = claimant;
            conflict.whenSilent = roamed;
        }
    }

    /** Runs the task when the station has proved to be a device that roamed. */
    void afterRoam(HostState holder, Station claimant, LongConsumer task) {
        Conflict conflict = open.get(key(holder, null));
        if (conflict != null
                && !conflict.answered
                && claimant.equals(conflict.roamer)
                && conflict.waiting.size() < MAX_WAITING) {
            conflict.waiting.add(task);
        }
    }

    /** Runs the task if the holder no longer answers for an address that nobody claims. */
    void whenGivenUp(HostState holder, IpAddress address, LongConsumer task, long now) {
        if (!open.containsKey(key(holder, address))) {
            conflictOver(holder, address, now).whenSilent = task;
        }
    }

    void spoofed(Station claimant, String what, long now) {
        // Rules from before a restart still send others' frames over trunks that are not yet known as such.
        boolean mayBeTrunk = topology.isBeingDiscovered(claimant.port.deviceId(), now)
                && bindings.onPort(claimant.port).isEmpty();
        if (!mayBeTrunk) {
            context.alert("spoofing", claimant, "used " + what);
        }
    }

    private Conflict conflictOver(HostState holder, IpAddress address, long now) {
        Conflict conflict = open.get(key(holder, address));
        if (conflict == null
                || conflict.answered && (conflict.claimants.isEmpty() || now - conflict.started >= SILENCE_MILLIS)) {
            conflict = new Conflict(holder, address, now);
            open.put(key(holder, address), conflict);
            conflict.probe(now);
        }
        return conflict;
    }

    private boolean wentUnanswered(HostState holder, IpAddress address, Station claimant, long now) {
        Conflict conflict = conflictOver(holder, address, now);
        if (conflict.answered) {
            conflict.reject(claimant, now);
        } else if (now - conflict.started >= SILENCE_MILLIS) {
            open.remove(key(holder, address));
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
        for (Conflict conflict : List.copyOf(open.values())) {
            if (!conflict.answered) {
                conflict.tick(now);
            }
        }
    }

    private void answer(Conflict conflict, long now) {
        // A frame that a roaming device sent before it left can be overtaken by its first from the new port.
        if (conflict != null && !conflict.answered && (conflict.roamer == null || conflict.probes > 1)) {
            conflict.answered = true;
            conflict.claimants.forEach(claimant -> conflict.reject(claimant, now));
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
        final List<LongConsumer> waiting = new ArrayList<>();
        long probed;
        int probes;
        boolean answered;
        Station roamer;
        LongConsumer whenSilent;

        void tick(long now) {
            boolean roams = claimants.equals(Collections.singleton(roamer));
            boolean due = now - probed >= (roamer == null ? PROBE_MILLIS : ROAM_PROBE_MILLIS);
            if (whenSilent != null && due && probes >= ROAM_PROBES && (roams || claimants.isEmpty())) {
                open.remove(key(holder, address));
                whenSilent.accept(now);
                waiting.forEach(task -> task.accept(now));
            } else if (due && (now - started < SILENCE_MILLIS || whenSilent != null && probes < ROAM_PROBES)) {
                probe(now);
            }
        }

        void reject(Station claimant, long now) {
            if (address == null) {
                holder.noteCopy(claimant.port, now);
            }
            spoofed(claimant, what(), now);
        }

        void probe(long now) {
            probed = now;
            probes++;
            Station station = holder.station();
            for (IpAddress asked : address == null ? holder.binding.addresses() : Set.of(address)) {
                context.emit(station.port, FrameBuilder.neighbourProbe(asked, station.mac, station.vlan));
                // A host that filters by reverse path may answer only this, and would lose its address without it.
                if (asked.isIp4()
                        && (roamer != null || now - started >= PROBE_WAIT_MILLIS)
                        && now - holder.probedAt > PROBING_MILLIS) {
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
