package org.bulkhead.isolation.engine;

import com.google.common.collect.Streams;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.LinkChange;
import org.bulkhead.isolation.api.LinkLoad;
import org.bulkhead.isolation.api.LinkStatus;
import org.bulkhead.isolation.api.SplitStatus;
import org.bulkhead.isolation.balance.HeavyConnection;
import org.bulkhead.isolation.balance.LinkGraph;
import org.bulkhead.isolation.balance.RoutingChanges;
import org.bulkhead.isolation.balance.RoutingState;
import org.bulkhead.isolation.connection.ConnectionMover;
import org.bulkhead.isolation.connection.ConnectionRates;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.PreinstalledFlows;
import org.bulkhead.isolation.routing.Demand;
import org.bulkhead.isolation.routing.LinkSetting;
import org.bulkhead.isolation.routing.LinkSettings;
import org.bulkhead.isolation.routing.SelectGroup;
import org.bulkhead.isolation.routing.Split;
import org.bulkhead.isolation.routing.SplitTable;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.northbound.api.Actor;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** The engine's side of balancing and draining. The forecasts and the choices are made elsewhere, so that no grant waits for them. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class EngineRouting {
    /** Large tables are read seldom, so a permit counts as active for this long. */
    private static final long ACTIVE_MILLIS = 60_000;

    private final EngineContext context;
    private final Topology topology;
    private final LinkSettings links;
    private final SplitTable splits;
    private final PreinstalledFlows preinstalled;
    private final ConnectionRates rates;
    private final ConnectionMover mover;

    public RoutingState state(long now) {
        Map<ConnectPoint, ConnectPoint> working = topology.links();
        LinkGraph graph = new LinkGraph(working.keySet().stream()
                .filter(topology::isUsable)
                .map(port -> new LinkGraph.TrunkLink(port, working.get(port), links.speedAt(port), 1))
                .collect(Collectors.toList()));
        List<HeavyConnection> heavy = rates.heavy(now);
        Set<Demand> demands = Streams.concat(
                        splits.takeAsked().stream(),
                        heavy.stream().map(each -> Demand.of(Demand.Kind.CONNECTIONS, each.route)),
                        preinstalled.permits.demandsSince(now - ACTIVE_MILLIS))
                .collect(Collectors.toSet());
        return new RoutingState(context.settings(), Set.copyOf(working.keySet()), graph, demands, splits.all(), heavy);
    }

    /** Returns the groups that the switches should have. */
    public List<SelectGroup> apply(RoutingChanges changes, long now) {
        boolean otherFlows = splits.set(changes.splits);
        for (Map.Entry<Split, Boolean> answer : changes.confirmations.entrySet()) {
            otherFlows |= splits.setConfirmed(answer.getKey(), answer.getValue());
        }
        if (otherFlows) {
            preinstalled.replanPermits();
        }
        changes.connections.forEach(move -> mover.move(move.connection, move.path, move.reason, now));
        mover.drain(); // Again, for those that could not be moved before.
        return changes.splits.stream()
                .filter(split -> split.demand.isTracked())
                .map(preinstalled.detours::groupOf)
                .collect(Collectors.toList());
    }

    public void changeLink(ConnectPoint port, LinkChange change, Actor actor) {
        List<ConnectPoint> before = topology.drained();
        links.change(port, change, actor);
        if (!topology.drained().equals(before)) {
            preinstalled.onTopologyChanged();
            mover.drain();
        }
    }

    /** Without their loads. */
    public List<LinkStatus> links() {
        return topology.accepted().keySet().stream()
                .sorted(Comparator.comparing(ConnectPoint::toString))
                .map(this::linkAt)
                .collect(Collectors.toList());
    }

    public LinkStatus linkAt(ConnectPoint port) {
        ConnectPoint peer = topology.accepted().getOrDefault(port, port);
        LinkSetting setting = links.at(port);
        LinkStatus.State state = topology.links().containsKey(port) ? LinkStatus.State.UP : LinkStatus.State.DOWN;
        if (setting.drained) {
            boolean inUse = topology.isUsable(port)
                    || Stream.of(port, peer)
                            .anyMatch(end -> preinstalled.takesFramesFrom(end) || mover.takesFramesFrom(end));
            state = inUse ? LinkStatus.State.DRAINING : LinkStatus.State.DRAINED;
        }
        return new LinkStatus(port, peer, state, links.speedAt(port), setting.speedKbps > 0, LinkLoad.UNKNOWN);
    }

    public List<SplitStatus> splits() {
        return splits.all().stream()
                .sorted(Comparator.comparing(split -> split.demand.toString()))
                .map(EngineRouting::statusOf)
                .collect(Collectors.toList());
    }

    /** A switch has every group that its flows name. */
    void adopt(DeviceId device, int group) {
        splits.all().stream()
                .filter(split -> split.demand.from.equals(device) && SelectGroup.idOf(split) == group)
                .forEach(split -> splits.setConfirmed(split, true));
    }

    private static SplitStatus statusOf(Split split) {
        List<SplitStatus.Share> paths = IntStream.range(0, split.paths.size())
                .mapToObj(path -> new SplitStatus.Share(split.paths.get(path), split.weightOf(path)))
                .collect(Collectors.toList());
        return new SplitStatus(split.demand.kind.toString(), split.demand.from, split.demand.to, paths, split.reason);
    }
}
