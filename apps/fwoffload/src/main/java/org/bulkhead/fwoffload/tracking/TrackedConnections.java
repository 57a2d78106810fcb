package org.bulkhead.fwoffload.tracking;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bulkhead.net.api.FiveTuple;
import org.onlab.packet.IpAddress;

/** The open connections, and the latest that ended, which a firewall may still report. Each is within a bound. */
final class TrackedConnections {
    static final int MAX_OPEN = 200_000;
    static final int MAX_ENDED = 10_000;

    private final Map<String, TrackedConnection> open = new HashMap<>();
    private final Map<String, TrackedConnection> ended = new LinkedHashMap<>();
    private final Map<FiveTuple, TrackedConnection> byConnection = new HashMap<>();
    private final SetMultimap<IpAddress, TrackedConnection> byDevice = HashMultimap.create();

    /** Open or ended. */
    Optional<TrackedConnection> find(String firewall, String id) {
        String key = key(firewall, id);
        return Optional.ofNullable(open.getOrDefault(key, ended.get(key)));
    }

    Optional<TrackedConnection> open(FiveTuple connection) {
        return Optional.ofNullable(byConnection.get(connection));
    }

    /** For observers of packets, which do not know which end is the client. */
    Optional<TrackedConnection> openEitherWay(FiveTuple connection) {
        return open(connection).or(() -> open(connection.reverse()));
    }

    Collection<TrackedConnection> open() {
        return open.values();
    }

    Collection<TrackedConnection> openOf(IpAddress device) {
        return byDevice.get(device);
    }

    boolean hasOpen(IpAddress device) {
        return byDevice.containsKey(device);
    }

    /** Newest first. */
    List<TrackedConnection> ended() {
        return Lists.reverse(new ArrayList<>(ended.values()));
    }

    void add(TrackedConnection tracked) {
        String key = key(tracked.firewall, tracked.id);
        ended.remove(key);
        open.put(key, tracked);
        byConnection.put(tracked.record.connection, tracked);
        byDevice.put(tracked.record.connection.source, tracked);
    }

    void retire(TrackedConnection tracked) {
        String key = key(tracked.firewall, tracked.id);
        open.remove(key);
        byConnection.remove(tracked.record.connection);
        byDevice.remove(tracked.record.connection.source, tracked);
        tracked.archived = false;
        ended.put(key, tracked);
        if (ended.size() > MAX_ENDED) {
            ended.remove(ended.keySet().iterator().next());
        }
    }

    private static String key(String firewall, String id) {
        return firewall + "/" + id;
    }
}
