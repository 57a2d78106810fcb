package org.bulkhead.qosprobe.analysis;

import org.bulkhead.qosprobe.api.Experiment;
import org.bulkhead.qosprobe.plan.RunPlan;

/** The range in which each of the two flows should lie in stage 2. */
final class ExpectedShares {
    static final double TOLERANCE = 0.1;
    /** Under strict priority the other queue gets nothing. This much is allowed for the sender's pauses. */
    private static final double STARVED = 0.05;

    final double[] least = new double[2];
    final double[] most = {Double.MAX_VALUE, Double.MAX_VALUE};
    /** Zero for a flow that has none. */
    final double[] guaranteed = new double[2];
    /** The flow that is in the less favoured queue. */
    final int weaker;

    ExpectedShares(RunPlan request) {
        double link = request.bottleneckKbps;
        weaker = request.experiment == Experiment.INVERTED_PRIORITY ? 0 : 1;
        if (!request.experiment.hasGuarantees()) {
            least[1 - weaker] = (1 - TOLERANCE) * link;
            most[weaker] = STARVED * link;
            return;
        }
        for (int flow = 0; flow < 2; flow++) {
            guaranteed[flow] = request.guaranteedKbps.get(1 - flow);
            least[flow] = (1 - TOLERANCE) * guaranteed[flow];
            // A flow may have whatever the other is not guaranteed.
            most[flow] = (1 + TOLERANCE) * (link - request.guaranteedKbps.get(flow));
        }
    }

    boolean holds(int flow, double kbps) {
        return kbps >= least[flow] && kbps <= most[flow];
    }
}
