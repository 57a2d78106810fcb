package org.bulkhead.qosprobe.analysis;

import java.util.List;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.QueueSelectionResult;
import org.bulkhead.qosprobe.api.QueueSelectionResult.Effect;

/**
 * Finds out which way of selecting a queue works. While a flood fills the first queue, a thin stream goes with it, and one
 * more is sent to the second queue in each way. A stream that really is in another queue does not wait behind the flood.
 *
 * <p>Two TCP flows could not tell this: they split a port evenly both without queues and under equal guarantees.
 */
public final class QueueSelectionAnalysis {
    /** A flood alone must roughly fill the port. The streams take a part of it. */
    private static final double FULL = 0.7;

    private QueueSelectionAnalysis() {}

    /** The recording's streams are the one behind the flood, the one by set_queue and the one by DSCP. */
    public static QueueSelectionResult measure(
            TrialRecording recording, double from, double to, int bottleneckKbps, boolean tookQueue, boolean tookDscp) {
        FlowMeasurement flood = recording.flows.get(0);
        SaturationCheck.require(flood.kbps(from, to), bottleneckKbps, FULL);
        SaturationCheck.requireOverload("The source sent", flood.sentKbps(from, to), bottleneckKbps);
        List<EchoMeasurement> streams = recording.streams;
        QueueSelectionResult found = new QueueSelectionResult(
                tookQueue ? compare(streams.get(1), streams.get(0)) : Effect.REFUSED,
                tookDscp ? compare(streams.get(2), streams.get(0)) : Effect.REFUSED);
        if (found.way().isEmpty() && (found.setQueue == Effect.UNCLEAR || found.dscp == Effect.UNCLEAR)) {
            throw new TrialAbortedException(
                    ProbeFinding.DISTURBED, "The delays did not show whether the port has a second queue.");
        }
        return found;
    }

    private static Effect compare(EchoMeasurement stream, EchoMeasurement behindFlood) {
        if (stream.loss() == 1) {
            return behindFlood.loss() < 0.9 ? Effect.DROPPED : Effect.UNCLEAR;
        }
        double wait = stream.medianMillis() / behindFlood.medianMillis();
        boolean spared = stream.loss() <= 0.05 && behindFlood.loss() >= 0.25;
        if (spared || wait < 0.5 && stream.loss() < 0.9) {
            return Effect.WORKS;
        }
        // Without loss or waiting behind the flood, a second queue would make no difference.
        boolean congested = behindFlood.loss() >= 0.1 || behindFlood.medianMillis() >= 5;
        return congested && wait > 0.75 ? Effect.IGNORED : Effect.UNCLEAR;
    }
}
