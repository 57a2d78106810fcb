package org.bulkhead.fwoffload.learn;

import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.ModelQuality;

/** How a model's predictions have turned out, on connections that ended after it was trained. */
@RequiredArgsConstructor
final class PredictionStats {
    /** Scores above 0 are told apart in steps of 1. */
    private static final int BANDS = 6;
    /** After this many, all that came before counts half. */
    private static final int HALF_LIFE = 20_000;
    /** A prior of this many misses, so that a few lucky hits prove nothing. */
    private static final int PRIOR_MISSES = 3;

    private final int elephantBytes;
    /** By band, then by k: how many connections had 2^k bytes or more. */
    private final double[][] reached = new double[BANDS][Long.SIZE];

    private long judged;
    private double all;
    private double flagged;
    private double elephants;
    private double found;
    private double bytes;
    private double flaggedBytes;

    void add(double score, long size) {
        int elephant = size > elephantBytes ? 1 : 0;
        all++;
        elephants += elephant;
        bytes += size;
        if (score > 0) {
            flagged++;
            found += elephant;
            flaggedBytes += size;
            for (int k = log2(size); k >= 0; k--) {
                reached[band(score)][k]++;
            }
        }
        if (++judged % HALF_LIFE == 0) {
            halve();
        }
    }

    /** The share of connections with about this score that reached this size, rounded up to a power of two. */
    double chance(double score, long size) {
        int k = log2(size - 1) + 1;
        return score > 0 ? reached[band(score)][k] / (reached[band(score)][0] + PRIOR_MISSES) : 0;
    }

    void describe(ModelQuality.ModelQualityBuilder quality) {
        quality.judged(judged)
                .precision(share(found, flagged))
                .recall(share(found, elephants))
                .byteRecall(share(flaggedBytes, bytes))
                .flaggedShare(share(flagged, all));
    }

    private void halve() {
        all /= 2;
        flagged /= 2;
        elephants /= 2;
        found /= 2;
        bytes /= 2;
        flaggedBytes /= 2;
        for (double[] band : reached) {
            for (int k = 0; k < band.length; k++) {
                band[k] /= 2;
            }
        }
    }

    private static int band(double score) {
        return (int) Math.min(score, BANDS - 1);
    }

    private static int log2(long size) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(Math.max(size, 1));
    }

    private static double share(double part, double whole) {
        return whole == 0 ? 0 : part / whole;
    }
}
