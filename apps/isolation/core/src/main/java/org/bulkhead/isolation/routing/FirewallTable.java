package org.bulkhead.isolation.routing;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.isolation.api.FirewallSelector;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/** The firewalls that the steering app has named, and its choice among them. */
public final class FirewallTable {
    /** Frames may still be inside a firewall when the steering app stops or removes it. */
    private static final long PORT_MEMORY_MILLIS = 10_000;

    private final Map<ConnectPoint, Long> portUntil = new HashMap<>();
    private Set<Firewall> named = Set.of();
    private FirewallSelector selector;
    /** The choices of a steering app that has stopped, while they stand in for those of its next run. */
    private Map<IpAddress, Firewall> handedOver = Map.of();

    public Optional<FirewallSelector> selector() {
        return Optional.ofNullable(selector);
    }

    public void setSelector(FirewallSelector newSelector) {
        selector = newSelector;
    }

    public void setHandedOver(Map<IpAddress, Firewall> choices) {
        handedOver = choices;
    }

    public void setFirewalls(Set<Firewall> firewalls, long now) {
        named = firewalls;
        portUntil.replaceAll((port, until) -> Math.min(until, now + PORT_MEMORY_MILLIS));
        portUntil.values().removeIf(until -> until <= now);
        for (Firewall firewall : firewalls) {
            portUntil.put(firewall.inside, Long.MAX_VALUE);
            portUntil.put(firewall.outside, Long.MAX_VALUE);
        }
    }

    /** For each port of a firewall, its other one. */
    public Map<ConnectPoint, ConnectPoint> wires() {
        Map<ConnectPoint, ConnectPoint> wires = new HashMap<>();
        named.forEach(
                firewall -> wires.putAll(Map.of(firewall.inside, firewall.outside, firewall.outside, firewall.inside)));
        return wires;
    }

    public boolean isPort(ConnectPoint port, long now) {
        return !portUntil.isEmpty() && now < portUntil.getOrDefault(port, 0L);
    }

    public Optional<Firewall> of(IpAddress client) {
        return selector()
                .flatMap(chooser -> chooser.firewallFor(client))
                .or(() -> Optional.ofNullable(handedOver.get(client)).filter(named::contains));
    }

    public void use(IpAddress client, Firewall firewall) {
        selector().ifPresent(chooser -> chooser.steered(client, firewall));
    }

    public String whyNone() {
        return "the service is inspected, and "
                + (selector == null ? "fwoffload is not active" : "no firewall is alive");
    }
}
