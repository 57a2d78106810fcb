package org.bulkhead.isolation.connection;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.isolation.api.FirewallSelector;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.isolation.pipeline.PathFlows;
import org.bulkhead.isolation.routing.FirewallTable;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.runtime.api.ApiException;
import org.onlab.packet.IpAddress;

/** Carries out the steering app's requests: firewalls, and bypasses of them. */
@RequiredArgsConstructor
public final class BypassManager {
    private static final long HANDOVER_MILLIS = 20_000;

    private final FirewallTable firewalls;
    private final ConnectionTable table;
    private final PathPlanner planner;
    private final ConnectionManager connectionManager;

    private long handoverEnd = Long.MAX_VALUE;

    public void attach(FirewallSelector selector) {
        if (firewalls.selector().isPresent()) {
            throw ApiException.conflict("another app is steering already");
        }
        firewalls.setSelector(selector);
    }

    public void detach(long now) {
        firewalls.setSelector(null);
        setFirewalls(Set.of(), now);
    }

    /** Like {@link #detach}, but for a while each client stays on its firewall. */
    public void handOver(long now) {
        firewalls.setSelector(null);
        Map<IpAddress, Firewall> inUse = new HashMap<>();
        for (ConnectionEntry entry : table.active()) {
            entry.firewall.ifPresent(firewall -> inUse.put(entry.connection.source, firewall));
            endBypass(entry.connection);
        }
        firewalls.setHandedOver(inUse);
        handoverEnd = now + HANDOVER_MILLIS;
    }

    public void tick(long now) {
        if (now >= handoverEnd) {
            handoverEnd = Long.MAX_VALUE;
            firewalls.setHandedOver(Map.of());
            if (firewalls.selector().isEmpty()) {
                firewalls.setFirewalls(Set.of(), now);
            }
            reconsider(now);
        }
    }

    public boolean isAttached(FirewallSelector selector) {
        return firewalls.selector().equals(Optional.of(selector));
    }

    public void setFirewalls(Set<Firewall> wired, long now) {
        firewalls.setFirewalls(wired, now);
        reconsider(now);
    }

    public void reconsider(long now) {
        List<ConnectionEntry> stale = new ArrayList<>(table.active());
        stale.removeIf(planner::keepsFirewall);
        connectionManager.reconsider(stale, now);
    }

    /** Throws an {@code ApiException} that says why there can be no bypass. */
    public Bypass plan(FiveTuple connection, long now) {
        ConnectionEntry entry = draft(connection, now);
        PathPlan plan = plan(entry, now);
        return view(connection, plan.permit.decision, plan.flows);
    }

    /** Throws like {@link #plan}. Otherwise exactly one of the two is called later. */
    public void bypass(FiveTuple connection, Consumer<Bypass> placed, Consumer<ApiException> failed, long now) {
        ConnectionEntry entry = draft(connection, now);
        PathPlan plan = plan(entry, now);
        entry.requester = new ConnectionEntry.Requester() {
            private boolean confirmed;

            @Override
            public void placed(ConnectionEntry same) {
                if (!confirmed) {
                    confirmed = true;
                    placed.accept(view(connection, same.decision, same.flows));
                }
            }

            @Override
            public void lost(ConnectionEntry same, Bypass.End cause, String reason) {
                if (!confirmed) {
                    failed.accept(ApiException.conflict(reason));
                } else if (same.firewall.isPresent()) {
                    firewalls.selector().ifPresent(selector -> selector.bypassEnded(connection, cause));
                }
            }
        };
        connectionManager.install(plan, entry, now);
    }

    public void endBypass(FiveTuple connection) {
        table.find(connection)
                .filter(entry -> entry.pathType == PathType.BYPASS)
                .ifPresent(entry -> {
                    entry.firewall = Optional.empty(); // The steering app asked for this, so it is not notified.
                    connectionManager.end(entry);
                });
    }

    private ConnectionEntry draft(FiveTuple connection, long now) {
        ConnectionEntry steered = table.find(connection.fromAnyPort())
                .filter(entry -> entry.pathType == PathType.STEERED && !entry.isDormant())
                .orElseThrow(() -> ApiException.conflict(connection + " is not being steered"));
        if (table.find(connection).isPresent()
                || table.find(connection.reverse()).isPresent()) {
            throw ApiException.conflict(connection + " has rules of its own already");
        }
        ConnectionEntry bypass =
                new ConnectionEntry(connection, PathType.BYPASS, steered.client, steered.server, steered.account, now);
        bypass.firewall = steered.firewall;
        bypass.lastSent = now; // The firewall has just seen its packets.
        return bypass;
    }

    private PathPlan plan(ConnectionEntry entry, long now) {
        Permit permit = connectionManager
                .review(entry, now)
                .orElseThrow(() ->
                        ApiException.conflict(entry.connection + " is not to a stateful service that it may use"));
        PathPlan plan = planner.plan(entry, permit, now);
        if (plan.obstacle.isPresent()) {
            throw ApiException.conflict(plan.obstacle.get());
        }
        return plan;
    }

    private static Bypass view(FiveTuple connection, Decision decision, PathFlows flows) {
        return new Bypass(connection, decision.service.orElseThrow(), flows.route, flows.rules());
    }
}
