package org.bulkhead.fwoffload.policy;

import java.util.SplittableRandom;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.OffloadPolicy;
import org.bulkhead.fwoffload.table.TableSpace;

/** The thesis's Algorithm 5: offloads on a sample, with a chance that the table can sustain and that repeats raise. */
final class SamplePlusPolicy implements OffloadPolicy {
    /** The thesis's th: the chance falls to nothing over this last share of the table. */
    private static final double RESERVE = 0.1;

    private final SplittableRandom random = new SplittableRandom(0);
    private final ArrivalRate newConnections = new ArrivalRate();
    private final double idleSeconds;

    SamplePlusPolicy(int idleMillis) {
        idleSeconds = idleMillis / 1000.0;
    }

    @Override
    public boolean shouldOffload(ConnectionRecord record, Signal signal, TableSpace space, long now) {
        if (signal != Signal.SAMPLED) {
            return false;
        }
        int repeats = record.samples() - 1;
        if (repeats == 0) {
            newConnections.add(now);
        }
        double supply = Math.min(space.capacity(), space.free() / RESERVE);
        double demand = idleSeconds * newConnections.perSecond();
        return random.nextDouble() * demand < supply * repeats;
    }
}
