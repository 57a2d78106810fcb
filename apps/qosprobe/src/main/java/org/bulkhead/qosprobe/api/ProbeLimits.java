package org.bulkhead.qosprobe.api;

import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.UserInput;

/** How much traffic a run may ask for. These are the component's properties. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class ProbeLimits {
    public static final ProbeLimits DEFAULT = new ProbeLimits(100_000, 7_200);

    public final int maxKbps;
    public final int maxSeconds;

    public static ProbeLimits read(UserInput properties) {
        return new ProbeLimits(
                properties.integerOr("maxKbps", DEFAULT.maxKbps, 1_000, 1_000_000),
                properties.integerOr("maxSeconds", DEFAULT.maxSeconds, 10, 86_400));
    }
}
