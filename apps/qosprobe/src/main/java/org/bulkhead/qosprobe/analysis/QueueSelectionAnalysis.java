package org.bulkhead.qosprobe.analysis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.southbound.api.SwitchProfile;

/**
 * Which way of selecting a queue works. While a flood fills the first queue, a thin stream goes with it, and one more
 * is sent to the second queue in each way. A stream that really is in another queue does not wait behind the flood.
 *
 * <p>Two TCP flows could not tell this: they split a port evenly both without queues and under equal guarantees.
 */
@RequiredArgsConstructor
public final class QueueSelectionAnalysis {
    /** A flood alone must roughly fill the port. The streams take a part of it. */
    private static final double FULL = 0.7;

    public final Effect setQueue;
    public final Effect dscp;

    /** What became of a stream that was sent to the second queue. */
    public enum Effect {
        WORKS,
        IGNORED,
        DROPPED,
        REFUSED,
        UNCLEAR;

        /** Compares a stream with the one that shared the flood's queue. */
        static Effect of(EchoMeasurement stream, EchoMeasurement behindFlood) {
            if (stream.loss() == 1) {
                return behindFlood.loss() < 0.9 ? DROPPED : UNCLEAR;
            }
            double wait = stream.medianMillis() / behindFlood.medianMillis();
            boolean spared = stream.loss() <= 0.05 && behindFlood.loss() >= 0.25;
            if (spared || wait < 0.5 && stream.loss() < 0.9) {
                return WORKS;
            }
            // Without loss or waiting behind the flood there is nothing that a queue could have spared it.
            boolean congested = behindFlood.loss() >= 0.1 || behindFlood.medianMillis() >= 5;
            return congested && wait > 0.75 ? IGNORED : UNCLEAR;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Its streams are the one behind the flood, the one by set_queue and the one by DSCP. */
    public static QueueSelectionAnalysis measured(
            TrialRecording recording, double from, double to, int bottleneckKbps, boolean tookQueue, boolean tookDscp) {
        FlowMeasurement flood = recording.flows.get(0);
        SaturationCheck.require(flood.kbps(from, to), bottleneckKbps, FULL);
        SaturationCheck.requireOverload("The source sent", flood.sentKbps(from, to), bottleneckKbps);
        List<EchoMeasurement> streams = recording.streams;
        QueueSelectionAnalysis found = new QueueSelectionAnalysis(
                tookQueue ? Effect.of(streams.get(1), streams.get(0)) : Effect.REFUSED,
                tookDscp ? Effect.of(streams.get(2), streams.get(0)) : Effect.REFUSED);
        if (found.way().isEmpty() && (found.setQueue == Effect.UNCLEAR || found.dscp == Effect.UNCLEAR)) {
            throw ProbeFinding.DISTURBED
                    .because("The delays did not show whether the port has a second queue.")
                    .stop();
        }
        return found;
    }

    /** set_queue is preferred, because it leaves the packet as it is. */
    public Optional<SwitchProfile.QueueSelection> way() {
        if (setQueue == Effect.WORKS) {
            return Optional.of(SwitchProfile.QueueSelection.SET_QUEUE);
        }
        return Optional.of(SwitchProfile.QueueSelection.DSCP).filter(any -> dscp == Effect.WORKS);
    }

    public ObjectNode toJson() {
        return Json.object()
                .put("setQueue", setQueue.toString())
                .put("dscp", dscp.toString())
                .put(
                        "used",
                        way().map(way -> way.name().toLowerCase(Locale.ROOT)).orElse(null));
    }
}
