package org.bulkhead.telemetry.merge;

import com.google.common.math.LongMath;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.FlowRecord.Outcome;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.AttributedFlow.SourceCheck;
import org.onlab.packet.IpAddress;

/** All that has been seen of a flow, and which part of it has gone into the history. */
@RequiredArgsConstructor
final class MergedFlow {
    /** Longer than a sensor's usual interval, so that both directions and all points have reported. */
    private static final long QUIET_MILLIS = 3_000;
    /** Samples wait for an exact count. */
    private static final long SAMPLED_QUIET_MILLIS = 15_000;

    private static final long ACTIVE_MILLIS = 60_000;
    /** As for the rows of a log: after this silence the same ports are another flow. */
    private static final long SILENCE_MICROS = 120_000_000;

    private static final int FIRST_UNPRIVILEGED_PORT = 1_024;

    final FlowEnds ends;
    long heardAt;
    private final DirectionCount fromHigh = new DirectionCount();
    private final DirectionCount fromLow = new DirectionCount();
    private long grewAt;
    private long newsSince;
    /** The span of what has not been taken. */
    private long start = Long.MAX_VALUE;

    private long end;
    private long takenUntil;
    /** Null until the first record is taken. */
    private Boolean highIsClient;

    void add(FlowRecord record, FlowOwners owners, long now) {
        heardAt = now;
        boolean hadNews = hasNews();
        if ((FlowEnds.isFromHigh(record) ? fromHigh : fromLow).add(record, owners)) {
            grewAt = now;
            newsSince = hadNews ? newsSince : now;
            start = Math.min(start, record.start);
            end = Math.max(end, record.start + record.durationMicros);
        }
    }

    boolean hasNews() {
        return fromHigh.hasNews() || fromLow.hasNews();
    }

    /** A TCP connection that is open and quiet waits too, so that a short one makes one record. */
    boolean isDue(long now) {
        boolean open = (flags() & Frame.ACK) != 0 && (flags() & (Frame.FIN | Frame.RST)) == 0;
        return now - newsSince >= ACTIVE_MILLIS
                || (isEstimated() ? now - grewAt >= SAMPLED_QUIET_MILLIS : !open && now - grewAt >= QUIET_MILLIS);
    }

    /** What has been counted since the last call. */
    AttributedFlow take(FlowOwners owners) {
        boolean continued = highIsClient != null && start - takenUntil < SILENCE_MICROS;
        highIsClient = highIsClient == null ? guessHighIsClient() : highIsClient;
        DirectionCount request = highIsClient ? fromHigh : fromLow;
        DirectionCount reply = highIsClient ? fromLow : fromHigh;
        IpAddress source = highIsClient ? ends.high : ends.low;
        IpAddress destination = highIsClient ? ends.low : ends.high;
        int sourcePort = highIsClient ? ends.highPort : ends.lowPort;
        int destinationPort = highIsClient ? ends.lowPort : ends.highPort;
        // The answers to forged packets are not the holder's doing either.
        Optional<Binding> holder = (request.isSeen() ? Optional.ofNullable(request.holder) : owners.holderOf(source))
                .filter(any -> request.check != SourceCheck.FORGED);
        AttributedFlow flow = AttributedFlow.builder()
                .start(start / 1_000)
                .end(end / 1_000)
                .ipProtocol(ends.protocol)
                .source(source)
                .sourcePort(sourcePort)
                .destination(destination)
                .destinationPort(destinationPort)
                .packets(LongMath.saturatedAdd(request.newPackets(), reply.newPackets()))
                .bytes(LongMath.saturatedAdd(request.newBytes(), reply.newBytes()))
                .replyPackets(reply.newPackets())
                .replyBytes(reply.newBytes())
                .tcpFlags(flags())
                .outcome(outcome(request, reply))
                .estimated(isEstimated())
                .continued(continued)
                .sourceCheck(request.check)
                .port(request.port)
                .user(holder.flatMap(Binding::user).orElse(null))
                .device(holder.map(binding -> binding.station.mac).orElse(null))
                .service(Protocol.of(ends.protocol)
                        .flatMap(protocol -> owners.serviceOf(
                                new FiveTuple(protocol, source, sourcePort, destination, destinationPort)))
                        .orElse(null))
                .build();
        request.markTaken();
        reply.markTaken();
        takenUntil = end;
        start = Long.MAX_VALUE;
        return flow;
    }

    private int flags() {
        return fromHigh.tcpFlags | fromLow.tcpFlags;
    }

    private boolean isEstimated() {
        return fromHigh.isSeen() && !fromHigh.exact || fromLow.isSeen() && !fromLow.exact;
    }

    private boolean guessHighIsClient() {
        if (ends.protocol == HeaderConstants.TCP) {
            if (isUnansweredOpening(fromHigh) != isUnansweredOpening(fromLow)) {
                return isUnansweredOpening(fromHigh);
            }
            if ((fromHigh.tcpFlags & fromLow.tcpFlags & Frame.SYN) == 0) {
                return true;
            }
        } else if (ends.lowPort < FIRST_UNPRIVILEGED_PORT && ends.highPort >= FIRST_UNPRIVILEGED_PORT) {
            return true;
        }
        return isEstimated() && ends.highPort != ends.lowPort || fromHigh.firstMicros <= fromLow.firstMicros;
    }

    private static boolean isUnansweredOpening(DirectionCount direction) {
        return (direction.tcpFlags & (Frame.SYN | Frame.ACK)) == Frame.SYN;
    }

    /** An exporter may see only one direction, so the lack of a reply tells only at the source's own port. */
    private Outcome outcome(DirectionCount request, DirectionCount reply) {
        if (ends.protocol != HeaderConstants.TCP || reply.isSeen() && reply.tcpFlags == 0) {
            return reply.isSeen()
                    ? Outcome.ANSWERED
                    : request.exact && request.check == SourceCheck.VERIFIED ? Outcome.FAILED : Outcome.UNKNOWN;
        }
        if ((reply.tcpFlags & Frame.SYN) != 0) {
            return Outcome.ANSWERED;
        }
        return request.exact && isUnansweredOpening(request) ? Outcome.FAILED : Outcome.UNKNOWN;
    }
}
