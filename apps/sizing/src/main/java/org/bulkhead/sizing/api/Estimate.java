package org.bulkhead.sizing.api;

import lombok.RequiredArgsConstructor;

/** A prediction. Nine in ten runs that the model had not seen were within such an interval. */
@RequiredArgsConstructor
public final class Estimate {
    public final double value;
    public final double low;
    public final double high;

    public Estimate times(double factor) {
        return new Estimate(value * factor, low * factor, high * factor);
    }
}
