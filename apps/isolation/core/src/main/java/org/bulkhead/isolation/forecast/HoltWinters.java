package org.bulkhead.isolation.forecast;

/** A level, a damped trend and an offset for each time of day. The clock picks the offset, so a missed value does no harm. */
final class HoltWinters implements Forecaster {
    private static final long SLOT_MILLIS = 300_000;
    private static final int SLOTS_A_DAY = 288;
    private static final double LEVEL_WEIGHT = 0.6;
    private static final double TREND_WEIGHT = 0.05;
    private static final double SEASON_WEIGHT = 0.1;
    private static final double DAMPING = 0.9;

    private final double[] offsets = new double[SLOTS_A_DAY];
    private double level = Double.NaN;
    private double trend;
    private long last;

    @Override
    public double next(double latest, long now) {
        double before = Double.isNaN(level) ? latest : level;
        long step = Double.isNaN(level) ? 0 : Math.min(now - last, SLOT_MILLIS);
        int slot = slotAt(now);
        level = LEVEL_WEIGHT * (latest - offsets[slot]) + (1 - LEVEL_WEIGHT) * (before + DAMPING * trend);
        trend = TREND_WEIGHT * (level - before) + (1 - TREND_WEIGHT) * DAMPING * trend;
        offsets[slot] += SEASON_WEIGHT * step / SLOT_MILLIS * (latest - level - offsets[slot]);
        last = now;
        return level + DAMPING * trend + offsets[slotAt(now + step)];
    }

    @Override
    public void shift(double change) {
        level += change;
    }

    private static int slotAt(long time) {
        return Math.floorMod(time / SLOT_MILLIS, SLOTS_A_DAY);
    }
}
