package org.bulkhead.isolation.connection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.isolation.api.IsolationEvent;
import org.bulkhead.isolation.api.LiveConnection;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.NeighbourPairs;
import org.bulkhead.isolation.pipeline.PathFlows;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.southbound.api.DesiredFlows;
import org.bulkhead.southbound.api.FlowReconciler;
import org.onosproject.net.ConnectPoint;

/** A connection that isolation has let begin, or all those that share rules for any client port. */
public final class ConnectionEntry {
    public enum State {
        /** It has no flows. A packet from either end installs them again. */
        DORMANT,
        /** Its rules are on their way, and its packets wait for them. */
        INSTALLING,
        LIVE
    }

    /** Whoever asked for its rules, if that was not a packet. */
    interface Requester {
        default void placed(ConnectionEntry entry) {}

        void lost(ConnectionEntry entry, Bypass.End cause, String reason);
    }

    /** From the client to the service. */
    public final FiveTuple connection;

    public final PathType pathType;
    /** The ids of the bindings at its ends. For an address behind a router, the router's. */
    public final String client;

    public final String server;
    /** Whose quota it counts against. */
    final Object account;

    final long started;
    final List<Runnable> held = new ArrayList<>(0);

    public State state = State.DORMANT;
    /** Whether it has ever had its path. */
    boolean established;

    /** Whether it has come back after losing its rules. */
    boolean resumed;

    /** Whether two polls have shown it in use since it got its flows. */
    public boolean longLived;
    /** When the switches began to track it, or 0. */
    public long trackedSince;

    List<NeighbourPairs.Pair> neighbours = List.of();
    Requester requester;
    /** The firewall that it goes through or past. */
    public Optional<Firewall> firewall = Optional.empty();

    Decision decision;
    /** Null without flows, as is the next. */
    PathFlows flows;

    DesiredFlows desired;
    /** Null unless it has detours. */
    DesiredFlows detourFlows;
    /** While it changes routes: the flows that only its next one has, and then those that only its last one had. */
    DesiredFlows movingFlows;
    /** While it is recovered: the ports by which an earlier run's flows took its client's packets. */
    Set<ConnectPoint> earlierInputs;
    /** Of the rules that the client's packets and the service's meet first. */
    long forwardCookie;

    long reverseCookie;
    long installedAt;
    long lastActive;
    /** When its client was last known to send, or 0. */
    public long lastSent;

    long lastRead;
    /** When {@link IdleDetector} looks at it next, or 0. */
    long due;

    long forwardPackets;
    long reversePackets;
    /** Null unless listeners know of it. */
    private Supplier<LiveConnection> announced;

    ConnectionEntry(FiveTuple connection, PathType pathType, String client, String server, Object account, long now) {
        this.connection = pathType.coversAnyPort() ? connection.fromAnyPort() : connection;
        this.pathType = pathType;
        this.client = client;
        this.server = server;
        this.account = account;
        this.started = now;
        this.lastActive = now;
    }

    public boolean isDormant() {
        return state == State.DORMANT;
    }

    public boolean isFromClient(Frame frame) {
        return frame.source().equals(connection.source);
    }

    /** Its route in the direction of the frame. */
    Route routeOf(Frame frame) {
        return isFromClient(frame) ? flows.route : flows.route.reverse();
    }

    /** Which hop of {@link #routeOf} the frame is at, if it has come in where it should. */
    public OptionalInt hopAt(ConnectPoint port, Frame frame) {
        if (isDormant()) {
            return OptionalInt.empty();
        }
        Route route = routeOf(frame);
        return IntStream.range(0, route.hops.size())
                .filter(hop -> route.hops.get(hop).in.equals(port)
                        && route.legAt(hop).from.mac.equals(frame.sourceMac()))
                .findFirst();
    }

    /** Whether its packets come back into the switches at this port, from a firewall or a router. */
    public boolean returnsAt(ConnectPoint port) {
        return firewall.filter(one -> one.has(port)).isPresent()
                || !isDormant() && flows.route.gateways().stream().anyMatch(gateway -> gateway.port.equals(port));
    }

    public LiveConnection snapshot() {
        return new LiveConnection(
                connection,
                pathType,
                client,
                decision,
                flows.route,
                started,
                lastActive,
                forwardPackets + reversePackets);
    }

    /** Tells listeners once, though a tracked connection may get flows of its own later. */
    void announce(EngineContext context, Supplier<LiveConnection> snapshot) {
        if (announced == null) {
            context.publish(IsolationEvent.Type.CONNECTION_ADDED, snapshot);
        }
        announced = snapshot;
    }

    void announceEnd(EngineContext context) {
        if (announced != null) {
            context.publish(IsolationEvent.Type.CONNECTION_REMOVED, announced);
            announced = null;
        }
    }

    void stopMoving(FlowReconciler reconciler) {
        if (movingFlows != null) {
            reconciler.withdraw(movingFlows);
            movingFlows = null;
        }
    }
}
