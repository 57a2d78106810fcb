package org.bulkhead.isolation.connection;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.GrantTable;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.PreinstalledFlows;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.HostLocator;
import org.bulkhead.net.api.FiveTuple;
import org.onlab.packet.IpAddress;

/**
 * Places the rules for any client port when a service is granted, and puts them back whenever they are lost. That is
 * for proactive services, and on the conntrack pipeline for inspected ones.
 */
@RequiredArgsConstructor
public final class ProactiveInstaller implements ConnectionEntry.Requester {
    private static final int RETRIES_PER_SWEEP = 1_000;

    /** The bindings that may lack some of their rules, in the order in which they are tried again. */
    private final Set<String> incomplete = new LinkedHashSet<>();

    private final EngineContext context;
    private final BindingTable bindings;
    private final GrantTable grants;
    private final PermitIssuer permits;
    private final ConnectionTable table;
    private final PathPlanner planner;
    private final ConnectionManager connectionManager;
    private final HostLocator locator;
    private final PreinstalledFlows preinstalled;

    /** The grant is new, or its service may have changed. */
    public void install(Grant grant, long now) {
        // Until an earlier run's flows are adopted, links may be missing, and the rules would move a connection that
        // the switches still carry.
        if (!preinstalled.isAdopted() || !tryToInstall(grant, now)) {
            incomplete.add(grant.binding);
        }
    }

    public void checkLater(String binding) {
        incomplete.add(binding);
    }

    public void sweep(long now) {
        for (String binding : ImmutableList.copyOf(Iterables.limit(incomplete, RETRIES_PER_SWEEP))) {
            incomplete.remove(binding);
            grants.of(binding).forEach(grant -> install(grant, now));
        }
    }

    @Override
    public void lost(ConnectionEntry entry, Bypass.End cause, String reason) {
        checkLater(entry.client);
    }

    private boolean tryToInstall(Grant grant, long now) {
        Optional<NetworkService> service =
                context.policy().service(grant.service).filter(this::isInstalledAhead);
        Optional<Binding> client = service.flatMap(any -> bindings.find(grant.binding));
        boolean complete = true;
        for (IpAddress source : client.map(Binding::addresses).orElse(Set.of())) {
            for (FiveTuple connection : service.orElseThrow().targetsFrom(source)) {
                complete &= tryToPlace(connection, client.orElseThrow(), now);
            }
        }
        return complete;
    }

    /** The way through a firewall needs no tracking in the switches, since the firewall does that. */
    private boolean isInstalledAhead(NetworkService service) {
        return permits.isProactive(service)
                || context.settings().pipeline == IsolationSettings.PipelineType.CONNTRACK
                        && service.inspection != Inspection.NONE
                        && service.hasFewTargets();
    }

    private boolean tryToPlace(FiveTuple connection, Binding client, long now) {
        Optional<Binding> server =
                bindings.deviceFor(context.policy(), connection.destination).filter(bindings::isPresent);
        if (server.isEmpty()) {
            locator.seek(connection.destination, now);
            return false;
        }
        Optional<Permit> permit = permits.renew(context.policy(), connection, client.id, server.get().id, now);
        if (!bindings.isPresent(client) || permit.isEmpty()) {
            return false;
        }
        ConnectionEntry entry = table.find(connection).orElseGet(() -> planner.draft(permit.get(), now));
        if (connectionManager.review(entry, now).isEmpty()) {
            return false;
        }
        if (!entry.pathType.coversAnyPort()
                || permit.get().decision.basis != Decision.Basis.GRANT
                || server.get().id.equals(client.id)) {
            return true; // Another service at that address decides, or a standing rule.
        }
        if (entry.isDormant()) {
            PathPlan plan = planner.plan(entry, permit.get(), now);
            if (plan.obstacle.isPresent()) {
                return false; // It is reported when a packet meets it.
            }
            connectionManager.install(plan, entry, now);
        }
        entry.requester = this;
        return true;
    }
}
