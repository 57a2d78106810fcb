package org.bulkhead.fwoffload.overlay;

import com.google.common.collect.ImmutableList;
import java.util.List;
import lombok.EqualsAndHashCode;

/** Both directions between two workloads of one tenant. It is what the overlay offloads. */
@EqualsAndHashCode
final class WorkloadPair {
    final String tenant;
    /** In alphabetical order. */
    final List<String> workloads;

    WorkloadPair(String tenant, List<String> workloads) {
        this.tenant = tenant;
        this.workloads = ImmutableList.sortedCopyOf(workloads);
    }

    @Override
    public String toString() {
        return tenant + "/" + String.join("/", workloads);
    }
}
