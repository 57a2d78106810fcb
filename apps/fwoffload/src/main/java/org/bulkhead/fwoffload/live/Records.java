package org.bulkhead.fwoffload.live;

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

/** The open connections and the latest that ended, each within a bound. */
final class Records {
    static final int MAX_OPEN = 200_000;
    static final int MAX_ENDED = 10_000;

    private final Map<String, Tracked> open = new HashMap<>();
    private final Map<String, Tracked> ended = new LinkedHashMap<>();
    private final Map<FiveTuple, Tracked> byConnection = new HashMap<>();
    private final SetMultimap<IpAddress, Tracked> byDevice = HashMultimap.create();

    /** Open or ended. */
    Optional<Tracked> find(String firewall, String id) {
        String key = key(firewall, id);
        return Optional.ofNullable(open.getOrDefault(key, ended.get(key)));
    }

    Optional<Tracked> open(FiveTuple connection) {
        return Optional.ofNullable(byConnection.get(connection));
    }

    /** For those who see packets, and cannot tell which end began. */
    Optional<Tracked> openEitherWay(FiveTuple connection) {
        return open(connection).or(() -> open(connection.reverse()));
    }

    Collection<Tracked> open() {
        return open.values();
    }

    Collection<Tracked> openOf(IpAddress device) {
        return byDevice.get(device);
    }

    boolean hasOpen(IpAddress device) {
        return byDevice.containsKey(device);
    }

    /** Newest first. */
    List<Tracked> ended() {
        return Lists.reverse(new ArrayList<>(ended.values()));
    }

    void add(Tracked tracked) {
        String key = key(tracked.firewall, tracked.id);
        ended.remove(key);
        open.put(key, tracked);
        byConnection.put(tracked.record.connection, tracked);
        byDevice.put(tracked.record.connection.source, tracked);
    }

    void retire(Tracked tracked) {
        String key = key(tracked.firewall, tracked.id);
        open.remove(key);
        byConnection.remove(tracked.record.connection);
        byDevice.remove(tracked.record.connection.source, tracked);
        ended.put(key, tracked);
        if (ended.size() > MAX_ENDED) {
            ended.remove(ended.keySet().iterator().next());
        }
    }

    private static String key(String firewall, String id) {
        return firewall + "/" + id;
    }
}
