package org.bulkhead.fwoffload.balancer;

import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.fwoffload.api.BackendPool.Backend;
import org.bulkhead.fwoffload.api.BackendStatus.State;

/** Chooses the backend of each hash bucket. */
final class BucketChooser {
    private BucketChooser() {}

    /** Empty if no backend can be reached. */
    static List<Backend> choose(Map<Backend, State> states, ToIntFunction<Backend> utilisation) {
        List<Backend> serving = in(states, State.SERVING);
        List<Backend> healthy = in(states, State.SERVING, State.OVERLOADED);
        // If no check passes, the checks may be what has failed.
        List<Backend> owners = Stream.of(healthy, in(states, State.SILENT), in(states, State.FAILING))
                .map(each -> each.stream().filter(backend -> !backend.drained).collect(Collectors.toList()))
                .filter(each -> !each.isEmpty())
                .findFirst()
                .orElse(List.of());
        if (owners.isEmpty()) {
            return List.of();
        }
        List<Backend> buckets = HashBuckets.share(owners, backend -> backend.weight);
        if (serving.size() < healthy.size()) {
            Backend idlest = Collections.min(healthy, Comparator.comparingInt(utilisation));
            Iterator<Backend> relief = Iterators.cycle(serving.isEmpty() ? List.of(idlest) : serving);
            buckets.replaceAll(owner -> states.get(owner) == State.OVERLOADED ? relief.next() : owner);
        }
        return buckets;
    }

    private static List<Backend> in(Map<Backend, State> states, State... wanted) {
        return List.copyOf(Maps.filterValues(states, Set.of(wanted)::contains).keySet());
    }
}
