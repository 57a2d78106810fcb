package org.bulkhead.isolation.identity;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/** A binding, with what has lately been seen of its device. Only the binding is stored. */
final class HostState {
    static final long NEVER = Long.MIN_VALUE / 2;
    /** For this long, a device that comes back to its own port gets back what was taken in its absence. */
    static final long RETURN_MILLIS = 3_600_000;

    private static final int MAX_LOST = 128;

    Binding binding;
    long lastSeen;
    /** When its port went down, unless it has sent a frame since. */
    long unpluggedAt = NEVER;
    /** When its MAC address was taken over at another port. */
    long displacedAt = NEVER;
    /** The addresses that were taken over in its absence, and when. */
    final Map<IpAddress, Long> lost = new HashMap<>(0);
    /** The addresses that DHCP last gave it. */
    final Set<IpAddress> leased = new HashSet<>(0);

    /** When it last checked that an IPv4 address is free. */
    long probedAt = NEVER;

    Station movedFrom;
    long movedAt = NEVER;
    /** For how long after a move its old station has precedence. */
    long returnMillis;
    /** The last two times that its MAC address was used on each other port while it answered on its own. */
    private final Map<ConnectPoint, long[]> copiedAt = new HashMap<>(0);

    HostState(Binding binding, long now) {
        this.binding = binding;
        this.lastSeen = now;
    }

    Station station() {
        return binding.station;
    }

    void noteLoss(IpAddress address, long now) {
        if (lost.size() < MAX_LOST) {
            lost.put(address, now);
        }
    }

    void noteCopy(ConnectPoint port, long now) {
        copiedAt.values().removeIf(times -> now - times[0] > RETURN_MILLIS);
        copiedAt.compute(port, (same, times) -> new long[] {now, times == null ? NEVER : times[0]});
    }

    /** Once may be the device itself, which roamed there and straight back. */
    boolean isCopiedAt(ConnectPoint port, long now) {
        return copiedAt.containsKey(port) && now - copiedAt.get(port)[1] < RETURN_MILLIS;
    }

    boolean isUnplugged() {
        return unpluggedAt != NEVER;
    }

    boolean isDisplaced() {
        return displacedAt != NEVER;
    }
}
