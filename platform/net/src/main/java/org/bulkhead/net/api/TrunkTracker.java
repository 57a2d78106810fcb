package org.bulkhead.net.api;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.ConnectPoint;

/** The ports on which link discovery has found another switch. One thread writes, and any may read. */
@RequiredArgsConstructor
public final class TrunkTracker {
    /**
     * How long a lost link still counts. Frames can still arrive over it, and links expire in an overloaded controller.
     */
    private final long memoryMillis;
    /** For each port, the port whose probes it receives. */
    private final Map<ConnectPoint, ConnectPoint> senders = new ConcurrentHashMap<>();

    private final Map<ConnectPoint, Long> probedUntil = new ConcurrentHashMap<>();
    private final Map<ConnectPoint, Long> linkedUntil = new ConcurrentHashMap<>();
    /** One direction of a link. Returns whether this is a change. */
    public boolean setLink(ConnectPoint from, ConnectPoint to, boolean present, long now) {
        if (present) {
            return !from.equals(senders.put(to, from));
        }
        probedUntil.put(to, now + memoryMillis);
        if (peerOf(to).filter(from::equals).isPresent()) {
            linkedUntil.putAll(Map.of(from, now + memoryMillis, to, now + memoryMillis));
        }
        return senders.remove(to, from);
    }
    /**
     * The port at the other end, if each receives the other's probes. A host can forge only the direction towards its
     * own port.
     */
    public Optional<ConnectPoint> peerOf(ConnectPoint port) {
        return Optional.ofNullable(senders.get(port))
                .filter(peer -> !peer.equals(port) && port.equals(senders.get(peer)));
    }
    /** Each port that has a {@linkplain #peerOf peer}, with that peer. */
    public Map<ConnectPoint, ConnectPoint> links() {
        return Maps.filterKeys(senders, port -> peerOf(port).isPresent());
    }
    /** Whether the port has a peer, or recently had one. */
    public boolean isTrunk(ConnectPoint port, long now) {
        return peerOf(port).isPresent() || now < linkedUntil.getOrDefault(port, 0L);
    }
    /** Whether the port receives probes, forged or not, or recently did. */
    public boolean receivesProbes(ConnectPoint port, long now) {
        return senders.containsKey(port) || now < probedUntil.getOrDefault(port, 0L);
    }
}
