package org.bulkhead.dosguard.guard;

import java.util.Arrays;

/** Divides a budget so that small demands are met in full and the large ones share the rest equally. */
final class FairShare {
    private FairShare() {}

    /** The most that anyone gets, which is infinite if the budget meets all demands. */
    static double of(double[] demands, double budget) {
        double[] sorted = demands.clone();
        Arrays.sort(sorted);
        double left = budget;
        for (int i = 0; i < sorted.length; i++) {
            double share = left / (sorted.length - i);
            if (sorted[i] > share) {
                return share;
            }
            left -= sorted[i];
        }
        return Double.POSITIVE_INFINITY;
    }
}
