package org.bulkhead.isolation.flows;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.isolation.pipeline.DistributionTree;
import org.bulkhead.isolation.pipeline.FrameClass;
import org.bulkhead.isolation.pipeline.Receiver;
import org.bulkhead.isolation.routing.Topology;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/** Keeps the flows of streams and of busy floods in line with their receivers. They are stored, so a restart keeps them. */
public final class DistributionFlows {
    private static final int MAX_TREES = 2_048;
    private static final int PER_PORT = 256;

    /** Says where frames go now. */
    public interface ReceiverFinder {
        /** Empty if the sender may not send them. */
        Optional<List<Receiver>> receiversOf(FrameClass frames, long now);
    }

    private final EngineContext context;
    private final Topology topology;
    private final SharedFlowTable flows;
    private final ReceiverFinder finder;
    private final Repository<FrameClass> records;
    /** Each with the time at which it was added. */
    private final Map<FrameClass, Long> trees = new HashMap<>();

    private final Multiset<ConnectPoint> byPort = HashMultiset.create();
    private final Set<FrameClass> changed = new LinkedHashSet<>();

    DistributionFlows(
            EngineContext context,
            Topology topology,
            SharedFlowTable flows,
            ReceiverFinder finder,
            Repository<FrameClass> records) {
        this.context = context;
        this.topology = topology;
        this.flows = flows;
        this.finder = finder;
        this.records = records;
        records.load().forEach(frames -> index(frames, 0));
    }

    /** Has the switches carry these frames from the next tick on, if there is room. */
    public void add(FrameClass frames, long now) {
        if (frames.canHaveFlows()
                && !trees.containsKey(frames)
                && trees.size() < MAX_TREES
                && byPort.count(frames.sender.port) < PER_PORT) {
            index(frames, now);
            records.save(frames);
        }
    }

    public void invalidate(IpAddress group) {
        trees.keySet().stream()
                .filter(frames -> frames.packets
                        .filter(each -> each.destination.equals(group))
                        .isPresent())
                .forEach(changed::add);
    }

    public void invalidateAll() {
        changed.addAll(trees.keySet());
    }

    void update(int limit, long now) {
        for (FrameClass frames : ImmutableList.copyOf(Iterables.limit(Iterables.consumingIterable(changed), limit))) {
            trees.replace(frames, 0L, now);
            finder.receiversOf(frames, now)
                    .ifPresentOrElse(
                            receivers -> flows.set(frames, DistributionTree.plan(frames, receivers, topology), now),
                            () -> remove(frames, now));
        }
    }

    void removeIdle(long now) {
        long limit = context.settings().idleSeconds * 1000L;
        List.copyOf(trees.keySet()).stream()
                .filter(frames -> !changed.contains(frames)
                        && now - Math.max(trees.get(frames), flows.lastActive(frames)) > limit)
                .forEach(frames -> remove(frames, now));
    }

    private void index(FrameClass frames, long now) {
        trees.put(frames, now);
        byPort.add(frames.sender.port);
        changed.add(frames);
    }

    private void remove(FrameClass frames, long now) {
        trees.remove(frames);
        byPort.remove(frames.sender.port);
        flows.remove(frames, now);
        records.delete(frames);
    }
}
