package org.bulkhead.qosprobe.analysis;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * What both ends saw of one flow. Rates are those of Ethernet frames, headers included, since that is what a switch
 * shapes.
 */
public final class FlowMeasurement {
    /** Ethernet, IPv4 and TCP with timestamps. */
    private static final int TCP_HEADERS = 66;

    private static final int UDP_HEADERS = 42;

    public final boolean isTcp;
    public final SampledSeries retransmissions;
    /** Segments that reached the sink twice, as it reported them with D-SACK. */
    public final SampledSeries duplicates;

    public final SampledSeries srttMillis;
    private final double payloadBytes;
    private final SampledSeries bytesSent;
    private final SampledSeries bytesRead;
    private final SampledSeries segmentsArrived;

    FlowMeasurement(JsonNode source, JsonNode sink, double start) {
        isTcp = sink.has("packets");
        payloadBytes = source.path("payloadBytes").asDouble();
        if (payloadBytes < 1 || !Double.isFinite(payloadBytes)) {
            throw ProbeFinding.AGENT_FAILED
                    .because("The source did not say how large its packets were.")
                    .stop();
        }
        retransmissions = SampledSeries.read(source.path("retransmissions"), start);
        duplicates = SampledSeries.read(source.path("duplicates"), start);
        srttMillis = SampledSeries.read(source.path("srttMillis"), start);
        bytesSent = SampledSeries.read(source.path("bytes"), start);
        bytesRead = SampledSeries.read(sink.path("bytes"), start);
        segmentsArrived = SampledSeries.read(sink.path("packets"), start);
    }

    /** What arrived at the sink. For TCP that is not what iperf3 read, which waits behind each lost segment. */
    public double kbps(double from, double to) {
        double packets = isTcp ? segmentsArrived.between(from, to) : bytesRead.between(from, to) / payloadBytes;
        return frameKbps(packets, to - from);
    }

    public double sentKbps(double from, double to) {
        return frameKbps(bytesSent.between(from, to) / payloadBytes, to - from);
    }

    /** The payload that iperf3 read at the sink. */
    public double goodputKbps(double from, double to) {
        return Byte.SIZE * bytesRead.between(from, to) / (to - from);
    }

    private double frameKbps(double packets, double millis) {
        return packets * (payloadBytes + (isTcp ? TCP_HEADERS : UDP_HEADERS)) * Byte.SIZE / millis;
    }
}
