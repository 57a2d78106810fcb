package org.bulkhead.fwoffload.policy;

import org.bulkhead.fwoffload.learn.Learner;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.OffloadPolicy;
import org.bulkhead.fwoffload.table.Room;
import org.bulkhead.fwoffload.table.Settings;

/**
 * Offloads each connection as early as it can afford to. The price is a size, which rises while bypasses are placed
 * faster than the {@link Allowance} earns them. A connection pays by reaching that size, or by a prediction of it that
 * has mostly come true. A prediction never displaces anything.
 */
final class Adaptive implements OffloadPolicy {
    /** A wrong prediction wastes a whole bypass, and a right one gains only the connection's beginning. */
    private static final double TRUST = 2.0 / 3;

    private final Learner learner;
    private final Allowance allowance;
    private final int elephantBytes;

    Adaptive(Settings settings, Learner learner) {
        this.learner = learner;
        allowance = new Allowance(settings.offloadPercent / 100.0);
        elephantBytes = settings.elephantBytes;
    }

    @Override
    public boolean wants(ConnectionRecord record, Signal signal, Room room, long now) {
        allowance.earn(signal == Signal.ACCEPTED, now);
        long price = allowance.price();
        if (signal != Signal.ACCEPTED) {
            return record.bytesSinceIdle() > price;
        }
        return room.free() > 0 && learner.provenChance(record, Math.max(price, elephantBytes)) >= TRUST;
    }

    @Override
    public void placed() {
        allowance.spend();
    }
}
