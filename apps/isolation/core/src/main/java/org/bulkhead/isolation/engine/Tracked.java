package org.bulkhead.isolation.engine;

import java.util.ArrayList;
import java.util.List;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.model.LiveConnection;
import org.bulkhead.isolation.model.Route;
import org.bulkhead.isolation.model.Verdict;
import org.onosproject.net.flow.FlowRule;

/** A connection that isolation has let begin. */
final class Tracked {
    enum State {
        /** It has no rules, but either end may take it up again. */
        DORMANT,
        /** Its rules are on their way, and its packets wait for them. */
        INSTALLING,
        LIVE
    }

    /** From the client to the service. */
    final Connection connection;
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

    Verdict verdict;
    Route route;
    /** Also identifies the installation that is awaited: answers about earlier lists are stale. */
    List<FlowRule> rules = List.of();

    long installedAt;
    long lastActive;
    long packetsThere;
    long packetsBack;

    Tracked(Connection connection, String client, String server, Object account, long now) {
        this.connection = connection;
        this.client = client;
        this.server = server;
        this.account = account;
        this.started = now;
        this.lastActive = now;
    }

    boolean isDormant() {
        return state == State.DORMANT;
    }

    /** The cookie of the rule that the client's packets meet first. */
    long cookieThere() {
        return rules.get(0).id().value();
    }

    long cookieBack() {
        return rules.get(rules.size() / 2).id().value();
    }

    LiveConnection snapshot() {
        return new LiveConnection(connection, client, verdict, route, started, lastActive, packetsThere + packetsBack);
    }
}
