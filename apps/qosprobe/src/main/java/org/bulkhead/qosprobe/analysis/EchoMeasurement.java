package org.bulkhead.qosprobe.analysis;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bulkhead.qosprobe.api.ProbeFinding;

/** The round-trip times and the loss of one stream of datagrams. */
public final class EchoMeasurement {
    private final double[] sent;
    private final double[] rttMillis;

    EchoMeasurement(AgentSamples.EchoSamples stream, double start) {
        sent = Arrays.stream(MeasuredValues.toArray(stream.sent))
                .map(time -> time - start)
                .toArray();
        rttMillis = MeasuredValues.toArray(stream.rttMillis);
        if (sent.length == 0 || sent.length != rttMillis.length) {
            throw new TrialAbortedException(ProbeFinding.AGENT_FAILED, "The source did not account for its datagrams.");
        }
    }

    /** NaN for each one that was lost. */
    public double[] rttMillis() {
        return rttMillis.clone();
    }

    public double medianMillis() {
        return MeasuredValues.percentile(rttMillis, 50);
    }

    /** From 0 to 1. */
    public double loss() {
        return 1 - (double) MeasuredValues.present(rttMillis).length / rttMillis.length;
    }

    public boolean firstWasLost() {
        return Double.isNaN(rttMillis[0]);
    }

    /** When the first one that got through was sent, or NaN. */
    public double firstThrough() {
        return IntStream.range(0, sent.length)
                .filter(i -> !Double.isNaN(rttMillis[i]))
                .mapToDouble(i -> sent[i])
                .findFirst()
                .orElse(Double.NaN);
    }
}
