package org.bulkhead.isolation.engine;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Protocol;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Bypass;
import org.bulkhead.isolation.model.Grant;
import org.bulkhead.isolation.model.Passage;
import org.bulkhead.isolation.model.Verdict;
import org.bulkhead.isolation.policy.Service;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** Places the rules of proactive services when they are granted, and puts them back whenever they are lost. */
final class Provisioner implements Tracked.Sponsor {
    private static final int RETRIES_PER_SWEEP = 1_000;

    private final Parts parts;
    private final Planner planner;
    private final Paths paths;
    private final Locator locator;
    /** The bindings that may lack some of their rules, in the order in which they are tried again. */
    private final Set<String> wanting = new LinkedHashSet<>();

    Provisioner(Parts parts, Planner planner, Paths paths, Locator locator) {
        this.parts = parts;
        this.planner = planner;
        this.paths = paths;
        this.locator = locator;
    }

    /** The grant is new, or its service may have changed. */
    void provide(Grant grant, long now) {
        if (!tryToProvide(grant, now)) {
            wanting.add(grant.binding);
        }
    }

    void checkLater(String binding) {
        wanting.add(binding);
    }

    void sweep(long now) {
        for (String binding : ImmutableList.copyOf(Iterables.limit(wanting, RETRIES_PER_SWEEP))) {
            wanting.remove(binding);
            parts.grants.of(binding).forEach(grant -> provide(grant, now));
        }
    }

    @Override
    public void lost(Tracked tracked, Bypass.End cause, String reason) {
        checkLater(tracked.client);
    }

    private boolean tryToProvide(Grant grant, long now) {
        Optional<Service> service =
                parts.context.policy().service(grant.service).filter(found -> found.proactive);
        Optional<Binding> client = service.flatMap(any -> parts.bindings.find(grant.binding));
        boolean complete = true;
        for (IpAddress source : client.map(Binding::addresses).orElse(Set.of())) {
            for (Connection connection : connections(source, service.orElseThrow())) {
                complete &= tryToPlace(connection, client.orElseThrow(), now);
            }
        }
        return complete;
    }

    private boolean tryToPlace(Connection connection, Binding client, long now) {
        Optional<Binding> server = parts.deviceFor(connection.destination).filter(parts.bindings::isPresent);
        if (server.isEmpty()) {
            locator.seek(connection.destination, now);
            return false;
        }
        Verdict verdict = parts.judge.judge(parts.context.policy(), connection, now);
        Tracked tracked = parts.connections
                .find(connection)
                .orElseGet(() -> planner.draft(connection, verdict, client, server.get(), now));
        if (!parts.bindings.isPresent(client)
                || planner.review(parts.context.policy(), tracked, now).isEmpty()) {
            return false;
        }
        if (tracked.passage != Passage.PROACTIVE
                || verdict.basis != Verdict.Basis.GRANT
                || server.get().id.equals(client.id)) {
            return true; // Another service at that address decides, or a standing rule.
        }
        if (tracked.isDormant()) {
            Plan plan = planner.plan(tracked, verdict, now);
            if (plan.obstacle.isPresent()) {
                return false; // It is reported when a packet meets it.
            }
            paths.follow(plan, tracked, now);
        }
        tracked.sponsor = this;
        return true;
    }

    private static List<Connection> connections(IpAddress source, Service service) {
        List<Connection> all = new ArrayList<>();
        for (IpPrefix prefix : service.addresses) {
            for (Protocol protocol : prefix.version() == source.version() ? service.protocols : Set.<Protocol>of()) {
                IntStream ports = protocol.hasPorts()
                        ? service.ports.stream().flatMapToInt(range -> IntStream.rangeClosed(range.first, range.last))
                        : IntStream.of(0);
                ports.forEach(
                        port -> all.add(new Connection(protocol, source, 0, prefix.address(), port).fromAnyPort()));
            }
        }
        return all;
    }
}
