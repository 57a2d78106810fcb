package org.bulkhead.isolation.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Protocol;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.Host;
import org.onlab.packet.IpAddress;

/** Who may get a packet, said as plainly as possible: no rules, no paths, no bindings. */
final class ReferenceModel {
    static final class Offer {
        final String name;
        final Host server;
        final Protocol protocol;
        final int firstPort;
        final int lastPort;

        Offer(String name, Host server, Protocol protocol, int firstPort, int lastPort) {
            this.name = name;
            this.server = server;
            this.protocol = protocol;
            this.firstPort = firstPort;
            this.lastPort = lastPort;
        }
    }

    static final class Permit {
        final Host client;
        final String service;
        final long ends;

        Permit(Host client, String service, long ends) {
            this.client = client;
            this.service = service;
            this.ends = ends;
        }
    }

    final List<Offer> services = new ArrayList<>();
    /** Grants by their id, and standing rules by their name. */
    final Map<String, Permit> permits = new HashMap<>();

    final Set<Host> quarantined = new HashSet<>();
    final Set<int[]> brokenTrunks = new HashSet<>();
    /** The connections that were let begin, with the time of their last packet. */
    final Map<Connection, Long> opened = new HashMap<>();

    private final Campus campus;

    ReferenceModel(Campus campus) {
        this.campus = campus;
    }

    boolean allows(Connection tuple) {
        Host client = owner(tuple.source);
        Host server = owner(tuple.destination);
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

    boolean areConnected(Host one, Host other) {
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

    Host owner(IpAddress address) {
        return campus.hosts.stream()
                .filter(host -> host.ip.equals(address) || host.ip6.equals(address))
                .findFirst()
                .orElseThrow();
    }
}
