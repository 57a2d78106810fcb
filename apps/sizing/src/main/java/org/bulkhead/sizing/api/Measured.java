package org.bulkhead.sizing.api;

import org.bulkhead.northbound.api.UserInput;

/** Checks a measured figure, whose logarithm the models take. */
final class Measured {
    private static final double LEAST = 1e-6;
    private static final double MOST = 1e9;

    private Measured() {}

    static void require(UserInput sent, String field, double value) {
        if (!(value >= LEAST && value <= MOST)) {
            throw sent.field(field).invalid("must be from 0.000001 to 1000000000");
        }
    }
}
