package org.bulkhead.analyser.sizing;

import lombok.RequiredArgsConstructor;
import org.apache.commons.math3.stat.StatUtils;

/** The runs of one configuration. Its inputs are scaled to lie between 0 and 1. */
@RequiredArgsConstructor
final class Measurement {
    final double[] inputs;
    final double[] runs;

    double mean() {
        return StatUtils.mean(runs);
    }
}
