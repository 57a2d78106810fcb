package org.bulkhead.isolation.connection;

import com.google.common.cache.CacheBuilder;
import java.util.Map;
import java.util.stream.Stream;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Protocol;

/**
 * The connections that were cut while audit mode was on. Their servers may be sources in audit mode, whose next packet would
 * otherwise open the connection again from the other end.
 */
public final class RevokedConnections {
    /** About as long as TCP goes on retransmitting. */
    private static final long SILENCE_MILLIS = 900_000;

    private static final int MAX_CONNECTIONS = 65_536;

    private final Map<FiveTuple, Long> lastSeen = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MAX_CONNECTIONS)
            .<FiveTuple, Long>build()
            .asMap();

    /** Whether the packet is from the server of such a connection. */
    public boolean isAnsweredBy(Frame frame, long now) {
        FiveTuple connection = frame.connection().reverse();
        return !frame.isTcpOpening()
                && connection.protocol != Protocol.ICMP
                && Stream.of(connection, connection.fromAnyPort())
                        .anyMatch(key ->
                                lastSeen.computeIfPresent(key, (any, seen) -> now - seen < SILENCE_MILLIS ? now : null)
                                        != null);
    }

    void add(FiveTuple connection, long now) {
        lastSeen.put(connection, now);
    }
}
