package org.bulkhead.sizing.plan;

import java.util.List;
import java.util.Map;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import lombok.With;
import org.bulkhead.sizing.api.ServiceChain;

/** A chain, and what sizing has done with it and learnt of it. */
@RequiredArgsConstructor
@With
final class StoredChain {
    final String name;
    final ServiceChain chain;
    /** The CPU percent that sizing has set, by instance. */
    final Map<String, Integer> quotas;
    /** The firewalls that sizing has drained. It never puts back one that an operator has. */
    final Set<String> drained;

    final List<ChainModel.ChainObservation> observations;
}
