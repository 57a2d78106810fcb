package org.bulkhead.isolation.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.isolation.model.Bypass;
import org.bulkhead.isolation.model.Firewall;
import org.bulkhead.isolation.model.LiveConnection;
import org.bulkhead.isolation.model.Passage;
import org.bulkhead.isolation.model.Route;
import org.bulkhead.isolation.model.Verdict;
import org.bulkhead.isolation.path.Placement;
import org.onosproject.net.ConnectPoint;

/** A connection that isolation has let begin, or all those that share rules for any client port. */
final class Tracked {
    enum State {
        /** It has no rules, but either end may take it up again. */
        DORMANT,
        /** Its rules are on their way, and its packets wait for them. */
        INSTALLING,
        LIVE
    }

    /** Whoever asked for its rules, if that was not a packet. */
    interface Sponsor {
        default void placed(Tracked tracked) {}

        void lost(Tracked tracked, Bypass.End cause, String reason);
    }

    /** From the client to the service. */
    final Connection connection;

    final Passage passage;
    /** The ids of the bindings at its ends. For an address behind a router, the router's. */
    final String client;

    final String server;
    /** Whose quota it counts against. */
    final Object account;

    final long started;
    final List<Runnable> held = new ArrayList<>(0);

    State state = State.DORMANT;
    /** Whether it has ever had its path. */
    boolean established;

    /** Whether it has come back after losing its rules. */
    boolean resumed;

    Sponsor sponsor;
    /** The firewall that it goes through or past. */
    Optional<Firewall> firewall = Optional.empty();

    Verdict verdict;
    /** Null without rules. Also identifies the installation that is awaited: answers about earlier ones are stale. */
    Placement placement;
    /** Of the rules that the client's packets and the service's meet first. */
    long cookieThere;

    long cookieBack;
    long installedAt;
    long lastActive;
    long lastRead;
    /** When {@link Idleness} looks at it next, or 0. */
    long due;

    long packetsThere;
    long packetsBack;

    Tracked(Connection connection, Passage passage, String client, String server, Object account, long now) {
        this.connection = passage.coversAnyPort() ? connection.fromAnyPort() : connection;
        this.passage = passage;
        this.client = client;
        this.server = server;
        this.account = account;
        this.started = now;
        this.lastActive = now;
    }

    boolean isDormant() {
        return state == State.DORMANT;
    }

    boolean isFromClient(Frame frame) {
        return frame.source().equals(connection.source);
    }

    /** Its route in the direction of the frame. */
    Route routeOf(Frame frame) {
        return isFromClient(frame) ? placement.route : placement.route.reverse();
    }

    /** Which hop of {@link #routeOf} the frame is at, if it has come in where it should. */
    OptionalInt hopAt(ConnectPoint port, Frame frame) {
        if (isDormant()) {
            return OptionalInt.empty();
        }
        Route route = routeOf(frame);
        return IntStream.range(0, route.hops.size())
                .filter(hop -> route.hops.get(hop).in.equals(port) && route.from.mac.equals(frame.sourceMac()))
                .findFirst();
    }

    LiveConnection snapshot() {
        return new LiveConnection(
                connection, passage, client, verdict, placement.route, started, lastActive, packetsThere + packetsBack);
    }
}
