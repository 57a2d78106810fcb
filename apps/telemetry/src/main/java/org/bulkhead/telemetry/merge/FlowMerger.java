package org.bulkhead.telemetry.merge;

import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.telemetry.api.AttributedFlow;

/** Takes one-way records from any number of points, and gives each flow's traffic once. Its memory is bounded. */
@RequiredArgsConstructor
public final class FlowMerger {
    public static final int MAX_FLOWS = 100_000;
    /** A point that reports later than this is counted again. Exporters should have timeouts of a minute. */
    private static final long MEMORY_MILLIS = 300_000;

    private final FlowOwners owners;
    private final Consumer<AttributedFlow> merged;
    private final int maxFlows;
    /** The one that was heard of longest ago comes first. */
    private final Map<FlowEnds, MergedFlow> flows = new LinkedHashMap<>(16, 0.75f, true);

    private final Set<MergedFlow> withNews = new HashSet<>();

    public void add(FlowRecord record, long now) {
        MergedFlow flow = flows.computeIfAbsent(FlowEnds.of(record), MergedFlow::new);
        flow.add(record, owners, now);
        if (flow.hasNews()) {
            withNews.add(flow);
        }
        if (flows.size() > maxFlows) {
            MergedFlow oldest = flows.remove(flows.keySet().iterator().next());
            if (withNews.remove(oldest)) {
                take(oldest);
            }
        }
    }

    /** Call it about once a second. */
    public void sweep(long now) {
        takeAll(flow -> flow.isDue(now));
        Iterator<MergedFlow> oldest = flows.values().iterator();
        while (oldest.hasNext() && now - oldest.next().heardAt > MEMORY_MILLIS) {
            oldest.remove();
        }
    }

    /** Gives all that is waiting, as before a stop. */
    public void flush() {
        takeAll(any -> true);
    }

    public int size() {
        return flows.size();
    }

    private void takeAll(Predicate<MergedFlow> due) {
        withNews.removeIf(flow -> {
            boolean taken = due.test(flow);
            if (taken) {
                take(flow);
            }
            return taken;
        });
    }

    /** An exact count may have fallen short of the samples that it replaced. */
    private void take(MergedFlow flow) {
        if (flow.hasNews()) {
            merged.accept(flow.take(owners));
        }
    }
}
