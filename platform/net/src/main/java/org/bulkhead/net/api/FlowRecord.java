package org.bulkhead.net.api;

import java.util.Locale;
import java.util.Optional;
import lombok.Builder;
import org.onlab.packet.IpAddress;

/**
 * What one observer saw of a flow: a sampled packet, a row of a flow log, or several of them joined. A count that the
 * observer does not give is 0.
 */
@Builder(toBuilder = true)
public final class FlowRecord {
    /** What came of a flow's opening. */
    public enum Outcome {
        /** The observer does not say. */
        UNKNOWN,
        /** Nothing came back, or only a refusal. */
        FAILED,
        /** The other side answered or, for TCP, accepted. */
        ANSWERED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Microseconds since the epoch. */
    public final long start;

    public final long durationMicros;
    /** The IP protocol number. */
    public final int protocol;

    public final IpAddress source;
    /** 0 for a protocol other than TCP and UDP, as is the destination's. */
    public final int sourcePort;

    public final IpAddress destination;
    public final int destinationPort;
    /** As observed, and so not multiplied by the sampling rate. */
    public final long packets;
    /** From the IP header on in a sample. In a log, as its exporter counts. */
    public final long bytes;
    /** Those that any of its packets had, as in {@link Frame#SYN}. */
    public final int tcpFlags;

    @Builder.Default
    public final Outcome outcome = Outcome.UNKNOWN;

    /** The observer saw one packet in so many. */
    @Builder.Default
    public final int samplingRate = 1;
    /** Equal for records that one switch made of what came in on one port. Null if that is unknown. */
    public final Object observationPoint;

    /** Empty unless it is TCP or UDP. */
    public Optional<FiveTuple> connection() {
        return FiveTuple.of(protocol, source, sourcePort, destination, destinationPort);
    }
}
