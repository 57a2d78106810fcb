package org.bulkhead.isolation.onos;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.LinkChange;
import org.bulkhead.isolation.api.LinkStatus;
import org.bulkhead.isolation.api.LoadSample;
import org.bulkhead.isolation.api.RouteMove;
import org.bulkhead.isolation.api.RoutingService;
import org.bulkhead.isolation.api.SplitStatus;
import org.bulkhead.isolation.balance.RouteBalancer;
import org.bulkhead.isolation.balance.RouteOptimiser;
import org.bulkhead.isolation.balance.RoutingChanges;
import org.bulkhead.isolation.balance.RoutingState;
import org.bulkhead.isolation.balance.SwitchReading;
import org.bulkhead.isolation.routing.SelectGroup;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.southbound.api.FlowAction;
import org.bulkhead.southbound.api.SwitchTables;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** Takes the snapshots and runs the balancer, on a thread of its own. */
@RequiredArgsConstructor
final class DefaultRoutingService implements RoutingService {
    private static final int READ_SECONDS = 2;

    private final EngineLoop loop;
    private final SwitchTables tables;
    private final FlowAdoption adoption;
    private final SelectGroupKeeper groups;
    /** Returns when a change is in storage and in the audit log. */
    private final Runnable settle;

    private final IntSupplier snapshotSeconds;
    /** Guarded by itself. */
    private final RouteBalancer balancer = new RouteBalancer();

    private long lastSnapshot;

    @Override
    public List<LinkStatus> links() {
        return List.copyOf(Lists.transform(loop.call((engine, now) -> engine.routing.links()), this::withLoad));
    }

    @Override
    public List<LoadSample> historyOf(ConnectPoint port) {
        return ask(optimiser -> optimiser.historyOf(port));
    }

    @Override
    public LinkStatus changeLink(ConnectPoint port, LinkChange change, Actor actor) {
        adoption.finishNow();
        LinkStatus changed = loop.call((engine, now) -> {
            engine.routing.changeLink(port, change, actor);
            return engine.routing.linkAt(port);
        });
        settle.run();
        return withLoad(changed);
    }

    @Override
    public List<SplitStatus> splits() {
        return loop.call((engine, now) -> engine.routing.splits());
    }

    @Override
    public List<RouteMove> moves() {
        return ask(RouteOptimiser::moves);
    }

    /** Call it several times a second. Before the adoption, a part of the topology would pass for the whole. */
    void snapshotIfDue() {
        long began = System.currentTimeMillis();
        if (!adoption.isDone() || Math.abs(began - lastSnapshot) < 1000L * snapshotSeconds.getAsInt()) {
            return;
        }
        lastSnapshot = began;
        RoutingState state = loop.call((engine, now) -> engine.routing.state(now));
        Set<DeviceId> splitting = state.splits.stream()
                .filter(split -> split.demand.isTracked())
                .map(split -> split.demand.from)
                .collect(Collectors.toSet());
        Map<DeviceId, SwitchReading> readings = SwitchReplies.collect(
                Iterables.transform(state.trunks, ConnectPoint::deviceId),
                device -> read(device, splitting.contains(device)),
                READ_SECONDS);
        RoutingChanges changes;
        synchronized (balancer) {
            changes = balancer.round(state, readings, began);
        }
        for (SelectGroup group : loop.call((engine, now) -> engine.routing.apply(changes, now))) {
            SwitchReading reading = readings.get(group.split.demand.from);
            if (reading != null && groups.update(group, reading.groups, began)) {
                synchronized (balancer) {
                    balancer.onWritten(group.split);
                }
            }
        }
    }

    private CompletableFuture<SwitchReading> read(DeviceId device, boolean withGroups) {
        CompletableFuture<Map<Integer, List<List<FlowAction>>>> actions =
                withGroups ? tables.readGroups(device) : CompletableFuture.completedFuture(Map.of());
        CompletableFuture<Map<Integer, List<Long>>> bytes =
                withGroups ? tables.readBucketBytes(device) : CompletableFuture.completedFuture(Map.of());
        CompletableFuture<Map<PortNumber, Long>> ports = tables.readSentBytes(device);
        return CompletableFuture.allOf(actions, bytes, ports)
                .thenApply(all ->
                        new SwitchReading(System.currentTimeMillis(), ports.join(), actions.join(), bytes.join()));
    }

    private LinkStatus withLoad(LinkStatus link) {
        return link.withLoad(ask(optimiser -> optimiser.loadOf(link.port)));
    }

    private <T> T ask(Function<RouteOptimiser, T> query) {
        synchronized (balancer) {
            return query.apply(balancer.optimiser);
        }
    }
}
