package org.bulkhead.isolation.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.isolation.api.Steerer;
import org.bulkhead.isolation.model.Firewall;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/** The firewalls that a steerer has named, and its choice among them. */
final class Firewalls {
    /** Frames may still be inside a firewall when its steerer stops, or stops naming it. */
    private static final long PORT_MEMORY_MILLIS = 10_000;

    private final Map<ConnectPoint, Long> portUntil = new HashMap<>();
    private Set<Firewall> named = Set.of();
    private Steerer steerer;

    Optional<Steerer> steerer() {
        return Optional.ofNullable(steerer);
    }

    void setSteerer(Steerer newSteerer) {
        steerer = newSteerer;
    }

    void name(Set<Firewall> firewalls, long now) {
        named = firewalls;
        portUntil.replaceAll((port, until) -> Math.min(until, now + PORT_MEMORY_MILLIS));
        portUntil.values().removeIf(until -> until <= now);
        for (Firewall firewall : firewalls) {
            portUntil.put(firewall.inside, Long.MAX_VALUE);
            portUntil.put(firewall.outside, Long.MAX_VALUE);
        }
    }

    /** For each port of a firewall, its other one. */
    Map<ConnectPoint, ConnectPoint> wires() {
        Map<ConnectPoint, ConnectPoint> wires = new HashMap<>();
        named.forEach(
                firewall -> wires.putAll(Map.of(firewall.inside, firewall.outside, firewall.outside, firewall.inside)));
        return wires;
    }

    boolean isPort(ConnectPoint port, long now) {
        return !portUntil.isEmpty() && now < portUntil.getOrDefault(port, 0L);
    }

    Optional<Firewall> of(IpAddress client) {
        return steerer().flatMap(chooser -> chooser.firewallFor(client));
    }

    void use(IpAddress client, Firewall firewall) {
        steerer().ifPresent(chooser -> chooser.steered(client, firewall));
    }

    String whyNone() {
        return "the service is inspected, and "
                + (steerer == null ? "fwoffload is not active" : "no firewall is alive");
    }
}
