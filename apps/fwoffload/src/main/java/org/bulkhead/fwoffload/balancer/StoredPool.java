package org.bulkhead.fwoffload.balancer;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.List;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.BackendPool;

/** A pool, and its former backends that may still have connections. */
@RequiredArgsConstructor
public final class StoredPool {
    final String name;
    final BackendPool pool;
    final List<BackendPool.Backend> leaving;

    List<BackendPool.Backend> all() {
        return ImmutableList.copyOf(Iterables.concat(pool.backends, leaving));
    }

    /** The tracker knows a backend by its address, so one that gets another leaves too. */
    StoredPool replacedBy(BackendPool next) {
        return new StoredPool(
                name,
                next,
                all().stream()
                        .filter(old -> next.uplink.equals(pool.uplink) && next.address.equals(pool.address))
                        .filter(old -> next.backends.stream().noneMatch(kept -> kept.address.equals(old.address)))
                        .collect(Collectors.toList()));
    }
}
