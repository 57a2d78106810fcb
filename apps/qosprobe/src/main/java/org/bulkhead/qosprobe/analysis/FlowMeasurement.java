package org.bulkhead.qosprobe.analysis;

import org.bulkhead.qosprobe.api.ProbeFinding;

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

    FlowMeasurement(AgentSamples.FlowSamples source, AgentSamples.FlowSamples sink, double start) {
        isTcp = sink.packets != null;
        payloadBytes = source.payloadBytes;
        if (payloadBytes < 1 || !Double.isFinite(payloadBytes)) {
            throw new TrialAbortedException(
                    ProbeFinding.AGENT_FAILED, "The source did not say how large its packets were.");
        }
        retransmissions = new SampledSeries(source.retransmissions, start);
        duplicates = new SampledSeries(source.duplicates, start);
        srttMillis = new SampledSeries(source.srttMillis, start);
        bytesSent = new SampledSeries(source.bytes, start);
        bytesRead = new SampledSeries(sink.bytes, start);
        segmentsArrived = new SampledSeries(sink.packets, start);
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
