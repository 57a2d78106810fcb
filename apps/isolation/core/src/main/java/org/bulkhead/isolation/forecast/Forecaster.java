package org.bulkhead.isolation.forecast;

/** One model of one series. It only ever sees the past. */
interface Forecaster {
    /** Takes the latest value, and returns its guess of the next. */
    double next(double latest, long now);

    /** From now on the series is known to be higher by this much, as after traffic has been moved. */
    void shift(double change);
}
