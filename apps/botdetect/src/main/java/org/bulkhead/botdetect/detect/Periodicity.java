package org.bulkhead.botdetect.detect;

import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.complex.Complex;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;

/** Finds the rhythm in a series of times, which are in seconds and in order. */
final class Periodicity {
    /** So many of the gaps must be near their median. Of gaps at random, 43% are. */
    private static final double REGULAR_SHARE = 0.8;

    /** How near, which allows for a jitter of over 50%. */
    private static final double TOLERANCE = 0.6;

    private static final int BINS = 4_096;
    private static final int LEAST_CYCLES = 10;

    /** The length of the mean of the times' phases. For 20 times at random, it reaches this at one frequency in 360,000. */
    private static final double LEAST_COHERENCE = 0.8;

    private Periodicity() {}

    /** The usual gap, if most gaps are like it. This finds a timer with jitter, whose phase drifts. */
    static OptionalDouble byGaps(double[] times) {
        double[] gaps = IntStream.range(1, times.length)
                .mapToDouble(i -> times[i] - times[i - 1])
                .toArray();
        double median = StatUtils.percentile(gaps, 50);
        long near = DoubleStream.of(gaps)
                .filter(gap -> Math.abs(gap - median) <= TOLERANCE * median)
                .count();
        return near >= REGULAR_SHARE * gaps.length ? OptionalDouble.of(median) : OptionalDouble.empty();
    }

    /** The longest period at which the times keep their phase. This finds a timer that makes several calls, or skips some. */
    static OptionalDouble bySpectrum(double[] times) {
        double span = times[times.length - 1] - times[0];
        // Padding to four times the length leaves no peak between two frequencies.
        double[] counts = new double[4 * BINS];
        DoubleStream.of(times).forEach(time -> counts[(int) ((time - times[0]) / span * (BINS - 1))]++);
        Complex[] spectrum =
                new FastFourierTransformer(DftNormalization.STANDARD).transform(counts, TransformType.FORWARD);
        return IntStream.range(4 * LEAST_CYCLES, counts.length / 2)
                .filter(k -> spectrum[k].abs() >= LEAST_COHERENCE * times.length)
                .mapToDouble(k -> span * 4 / k)
                .filter(period -> fillsMostCycles(times, period))
                .findFirst();
    }

    /** A few bursts far apart are coherent at many frequencies. */
    private static boolean fillsMostCycles(double[] times, double period) {
        long used = DoubleStream.of(times)
                .mapToLong(time -> Math.round((time - times[0]) / period))
                .distinct()
                .count();
        return used >= LEAST_CYCLES && used >= (times[times.length - 1] - times[0]) / period / 2;
    }
}
