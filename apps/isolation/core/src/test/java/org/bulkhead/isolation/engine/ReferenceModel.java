package org.bulkhead.isolation.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.SimulatedHost;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;

/** Who may get a packet, said as plainly as possible: no rules, no paths, no bindings. */
@RequiredArgsConstructor
final class ReferenceModel {
    @RequiredArgsConstructor
    static final class Offer {
        final String name;
        final SimulatedHost server;
        final Protocol protocol;
        final int firstPort;
        final int lastPort;
    }

    @RequiredArgsConstructor
    static final class Permit {
        final SimulatedHost client;
        final String service;
        final long ends;
    }

    final List<Offer> services = new ArrayList<>();
    /** Grants by their id, and standing rules by their name. */
    final Map<String, Permit> permits = new HashMap<>();

    final Set<SimulatedHost> quarantined = new HashSet<>();
    final Set<int[]> brokenTrunks = new HashSet<>();
    /** The connections that were let begin, with the time of their last packet. */
    final Map<FiveTuple, Long> opened = new HashMap<>();

    /** Those that a client has ever tried while they were allowed. */
    final Set<FiveTuple> sent = new HashSet<>();

    private final Campus campus;

    boolean allows(FiveTuple tuple) {
        SimulatedHost client = owner(tuple.source);
        SimulatedHost server = owner(tuple.destination);
        return !quarantined.contains(client)
                && !quarantined.contains(server)
                && services.stream()
                        .filter(service -> service.server == server && service.protocol == tuple.protocol)
                        .filter(service -> service.firstPort <= tuple.destinationPort)
                        .filter(service -> tuple.destinationPort <= service.lastPort)
                        .anyMatch(service -> permits.values().stream()
                                .anyMatch(permit -> permit.client == client
                                        && permit.service.equals(service.name)
                                        && permit.ends > campus.now));
    }

    /** A connection ends for good the moment that nothing allows it. */
    void cutWhatIsNoLongerAllowed() {
        opened.keySet().removeIf(tuple -> !allows(tuple));
    }

    boolean areConnected(SimulatedHost one, SimulatedHost other) {
        Set<Object> reached = new HashSet<>(Set.of(one.port.deviceId()));
        for (int round = 0; round < Campus.TRUNKS.length; round++) {
            for (int[] trunk : Campus.TRUNKS) {
                Set<Object> ends = Set.of(
                        Campus.port(trunk[0], 0).deviceId(),
                        Campus.port(trunk[1], 0).deviceId());
                if (!brokenTrunks.contains(trunk) && ends.stream().anyMatch(reached::contains)) {
                    reached.addAll(ends);
                }
            }
        }
        return reached.contains(other.port.deviceId());
    }

    SimulatedHost owner(IpAddress address) {
        return campus.hosts.stream()
                .filter(host -> host.ip.equals(address) || host.ip6.equals(address))
                .findFirst()
                .orElseThrow();
    }
}
