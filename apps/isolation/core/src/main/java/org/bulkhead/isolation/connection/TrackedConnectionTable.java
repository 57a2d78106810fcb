package org.bulkhead.isolation.connection;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.api.LiveConnection;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.TrackedPermit;
import org.bulkhead.isolation.flows.TrackedPermits;
import org.bulkhead.isolation.routing.Labels;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Protocol;
import org.onosproject.net.ConnectPoint;

/**
 * The connections that the switches track, as far as the copies of their first packets tell. Each is also a dormant
 * entry of the connection table, so that the controller can still relay its fragments and ICMP errors.
 *
 * <p>A switch reports neither counters nor an end for one connection. So each counts as live until its whole permit has
 * been idle.
 */
@RequiredArgsConstructor
public final class TrackedConnectionTable {
    /** A switch copies every datagram until one is answered. After this many, exact flows end that. */
    private static final int MAX_COPIES = 8;
    /** Open vSwitch confirms a flow before it has updated its cache, which may still lead to the controller. */
    private static final long STALE_CACHE_MILLIS = 1_000;

    private static final int MAX_EARLY_ANSWERS = 256;

    private final EngineContext context;
    private final Topology topology;
    private final TrackedPermits permits;
    private final ConnectionTable table;
    private final PathPlanner planner;
    private final ConnectionManager connectionManager;
    /** By the client's binding, oldest first. */
    private final Map<String, Map<FiveTuple, Tracked>> byClient = new HashMap<>();

    /** What to do with an answer that has overtaken the copy of its connection's first packet. */
    private final Map<FiveTuple, Runnable> earlyAnswers = new HashMap<>();

    public void onCopy(ConnectPoint port, FiveTuple connection, long now) {
        Optional<TrackedPermit> permit =
                permits.findPlanned(connection).filter(found -> found.route.from.port.equals(port));
        if (permit.isEmpty()
                || table.find(connection).filter(entry -> !entry.isDormant()).isPresent()) {
            return;
        }
        Permit own = permit.get().permit.forConnection(connection);
        Map<FiveTuple, Tracked> ofClient = byClient.computeIfAbsent(own.client.id, any -> new LinkedHashMap<>());
        Tracked known = ofClient.get(connection);
        if (known == null) {
            add(ofClient, permit.get(), own, now);
            Optional.ofNullable(earlyAnswers.remove(connection)).ifPresent(Runnable::run);
        } else if (connection.protocol == Protocol.UDP && ++known.copies == MAX_COPIES) {
            end(ofClient.remove(connection));
            connectionManager.resume(table.find(connection).orElseGet(() -> planner.draft(own, now)), own, now);
        }
    }

    /** Delivers a packet that its first switch has passed under a permit, and that missed a flow later, as in a reroute. */
    public boolean relay(ConnectPoint port, Frame frame) {
        if (!Labels.isLabel(frame.destinationMac()) || !topology.isTrusted(port)) {
            return false;
        }
        FiveTuple packet = frame.connection();
        // The service's switch must see a client's data, or it would take the acknowledgements for out of state.
        Optional<Route> request = permits.findPlanned(packet)
                .map(permit -> permit.route)
                .filter(route -> packet.protocol != Protocol.TCP || frame.isTcpOpening());
        Optional<Station> receiver = request.flatMap(route -> receiverFrom(route, frame))
                .or(() -> permits.findPlanned(packet.reverse())
                        .flatMap(permit -> receiverFrom(permit.route.reverse(), frame)));
        receiver.ifPresent(station -> context.deliver(frame, station));
        return receiver.isPresent();
    }

    /** Whether this is a service's SYN-ACK under a permit so new that the switches may have missed the SYN. */
    public boolean isEarlyAnswer(Frame frame, long now) {
        return frame.hasTcpFlag(Frame.SYN)
                && frame.hasTcpFlag(Frame.ACK)
                // A reroute makes a permit anew too, and its old connections must stay tracked.
                && table.matching(frame).stream().allMatch(entry -> now - entry.trackedSince < STALE_CACHE_MILLIS)
                && permits.findPlanned(frame.connection().reverse())
                        .filter(permit -> now - permit.since < STALE_CACHE_MILLIS)
                        .isPresent();
    }

    /** Runs the task if the connection's copy comes before the next sweep. */
    public void whenCopied(FiveTuple connection, Runnable task) {
        if (earlyAnswers.size() < MAX_EARLY_ANSWERS) {
            earlyAnswers.put(connection, task);
        }
    }

    /**
     * Whether the service's switch holds this TCP connection's state. A segment of the service that reaches the
     * controller is then out of state. A switch that has reconnected since may have lost the state.
     */
    public boolean isEnforcedBySwitch(ConnectionEntry entry) {
        return entry.connection.protocol == Protocol.TCP
                && entry.isDormant()
                && entry.trackedSince != 0
                && permits.find(entry.connection)
                        .filter(permit -> topology.hasBeenUpSince(permit.route.to.port, entry.trackedSince))
                        .isPresent();
    }

    /** Another app's flow has taken this packet before the tracker could, so the tracker says nothing of its connection. */
    public void onIntercepted(Frame frame) {
        table.matching(frame).ifPresent(entry -> entry.trackedSince = 0);
    }

    public boolean covers(FiveTuple connection) {
        return permits.find(connection).isPresent();
    }

    public List<LiveConnection> all() {
        return live(byClient.values().stream().flatMap(ofClient -> ofClient.values().stream()));
    }

    public int count() {
        return (int) byClient.values().stream()
                .flatMap(ofClient -> ofClient.values().stream())
                .filter(this::isCarried)
                .count();
    }

    public List<LiveConnection> of(String client) {
        return live(byClient.getOrDefault(client, Map.of()).values().stream());
    }

    /** Call about once a second. */
    public void sweep(long now) {
        earlyAnswers.clear();
        for (Map<FiveTuple, Tracked> ofClient : byClient.values()) {
            ofClient.values().removeIf(tracked -> {
                if (!isCarried(tracked) || isIdle(tracked, now)) {
                    end(tracked);
                    return true;
                }
                return false;
            });
        }
        byClient.values().removeIf(Map::isEmpty);
    }

    private void add(Map<FiveTuple, Tracked> ofClient, TrackedPermit permit, Permit own, long now) {
        table.find(own.connection).ifPresent(connectionManager::end);
        Tracked tracked = new Tracked(planner.draft(own, now), permit);
        tracked.entry.trackedSince = now;
        table.markSent(tracked.entry, own.decision, now);
        connectionManager.remember(tracked.entry, own);
        ofClient.put(own.connection, tracked);
        tracked.entry.announce(context, tracked::snapshot);
        if (ofClient.size() > context.settings().connectionQuota) {
            Tracked oldest = ofClient.remove(ofClient.keySet().iterator().next());
            end(oldest);
            if (now - oldest.entry.started < idleMillis()) {
                permits.suspend(own.client.id, now + idleMillis()); // The exact pipeline enforces the quota.
            }
        }
    }

    private static Optional<Station> receiverFrom(Route route, Frame frame) {
        return route.legs().stream()
                .filter(leg -> leg.from.mac.equals(frame.sourceMac()))
                .map(leg -> leg.to)
                .findAny();
    }

    /** Also brings its permit up to date. */
    private boolean isCarried(Tracked tracked) {
        Optional<TrackedPermit> permit = Optional.of(tracked.permit)
                .filter(permits::isInForce)
                .or(() -> permits.find(tracked.entry.connection))
                .filter(found -> found.permit.client.id.equals(tracked.entry.client));
        permit.ifPresent(found -> tracked.permit = found);
        return permit.isPresent()
                && table.find(tracked.entry.connection)
                        .filter(entry -> entry == tracked.entry && entry.isDormant())
                        .isPresent();
    }

    private boolean isIdle(Tracked tracked, long now) {
        long lastActive = permits.lastActive(tracked.permit);
        if (lastActive > tracked.entry.lastActive) {
            table.markActive(tracked.entry, lastActive);
            table.noteUse(tracked.permit.permit.decision, now);
        }
        return now - tracked.entry.lastActive > idleMillis();
    }

    private List<LiveConnection> live(Stream<Tracked> candidates) {
        return candidates.filter(this::isCarried).map(Tracked::snapshot).collect(Collectors.toList());
    }

    /** One that has got flows of its own meanwhile goes on. */
    private void end(Tracked tracked) {
        if (tracked.entry.isDormant()) {
            tracked.entry.announceEnd(context);
        }
    }

    private long idleMillis() {
        return context.settings().idleSeconds * 1000L;
    }

    private final class Tracked {
        final ConnectionEntry entry;
        TrackedPermit permit;
        int copies;

        Tracked(ConnectionEntry entry, TrackedPermit permit) {
            this.entry = entry;
            this.permit = permit;
        }

        LiveConnection snapshot() {
            return new LiveConnection(
                    entry.connection,
                    PathType.TRACKED,
                    entry.client,
                    permit.permit.decision,
                    permits.routeInUse(permit),
                    entry.started,
                    entry.lastActive,
                    0);
        }
    }
}
