package org.bulkhead.sizing.api;

import java.util.List;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;

/** What one function of a chain gets. */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class Allocation {
    public final int instances;
    /** For each of them. */
    public final int cpuPercent;

    public static int costOf(List<Allocation> chain) {
        return chain.stream().mapToInt(each -> each.instances * each.cpuPercent).sum();
    }

    @Override
    public String toString() {
        return instances + " × " + cpuPercent + "%";
    }
}
