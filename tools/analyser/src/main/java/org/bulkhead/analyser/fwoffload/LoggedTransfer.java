package org.bulkhead.analyser.fwoffload;

import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.Protocol;

/** A row of a flow log, played as equal packets at equal intervals, since a log has neither their sizes nor times. */
final class LoggedTransfer extends Transfer {
    /** For a log that does not count packets. */
    private static final int FULL_PACKET = 1_500;
    /**
     * In one period of the counts. More would tell a policy nothing new, and a huge count would take for ever to play.
     */
    private static final int MAX_SAMPLES = 32;

    /** By this age, in microseconds, the averages of a constant rate have stopped moving. */
    private static final long SETTLED = 25_000_000;
    /** With packets this close, every reading sees about as many. */
    private static final long DENSE = 200_000;

    private final SimulationGroup group;
    private final EventScheduler scheduler;
    private final long start;
    private final long duration;
    private final long packets;
    private final long bytes;
    private long samplesEnd = Long.MIN_VALUE;
    private int samples;

    private LoggedTransfer(FiveTuple connection, FlowRecord flow, SimulationGroup group) {
        super(connection);
        this.group = group;
        scheduler = group.scheduler;
        start = flow.start;
        duration = flow.durationMicros;
        packets = flow.packets > 0 ? flow.packets : flow.bytes / FULL_PACKET + 1;
        bytes = flow.bytes;
    }

    /** Flows come in the order of their starts. */
    static void play(FlowRecord flow, SimulationGroup group) {
        FiveTuple connection = flow.connection().orElse(null);
        if (connection != null) {
            group.scheduler.advanceTo(flow.start);
            new LoggedTransfer(connection, flow, group).begin();
        }
    }

    @Override
    long packets(long now) {
        return now >= start + duration ? packets : 1 + (long) ((double) (now - start) * (packets - 1) / duration);
    }

    @Override
    long bytes(long now) {
        long sent = packets(now);
        return sent >= packets ? bytes : (long) ((double) bytes * sent / packets);
    }

    @Override
    long steadyUntil(long now) {
        return now - start < SETTLED || duration / packets > DENSE ? now : Math.min(now + SETTLED, start + duration);
    }

    private void begin() {
        // The mean packet would give away something of the future, so the first packet's size stays unknown.
        group.accept(this, 0);
        boolean isTcp = connection.protocol == Protocol.TCP;
        if (isTcp && packets >= HANDSHAKE) {
            group.establish(this);
        }
        if (!isTcp || packets >= HANDSHAKE) {
            group.addToIdealTables(this, start, Math.max(packets == 1 ? 0 : duration, 1), bytes);
        }
        scheduler.at(start + duration, this::close);
        planCount(0, 0);
        planSample(0);
    }

    private void close() {
        group.close(this);
        scheduler.append(scheduler.now() + group.linger, () -> group.end(this));
    }

    private long timeOf(long packet) {
        return packet <= 1 ? start : start + (long) Math.ceil((double) duration * (packet - 1) / (packets - 1));
    }

    /** A firewall reports only counts that have changed. */
    private void planCount(long reportedPackets, long reportedBytes) {
        if (reportedPackets >= packets) {
            return;
        }
        long time = group.timing.nextCount(Math.max(timeOf(reportedPackets + 1), scheduler.now()));
        long step = group.timing.nextStep(reportedBytes);
        if (step < bytes) {
            long passing = Math.min(packets, (long) ((double) step * packets / bytes) + 1);
            time = Math.min(time, Math.max(timeOf(passing), scheduler.now() + 1));
        }
        // A TCP connection that has closed by then is reported as ended instead.
        if (time < start + duration || connection.protocol != Protocol.TCP) {
            scheduler.at(time, this::count);
        }
    }

    private void count() {
        group.count(this);
        planCount(packets(scheduler.now()), bytes(scheduler.now()));
    }

    private void planSample(long after) {
        long packet = after + group.packetsToNextSample();
        if (packet <= packets) {
            scheduler.at(timeOf(packet), () -> sample(packet));
        }
    }

    private void sample(long packet) {
        group.sample(this, (int) Math.min(bytes / packets, Integer.MAX_VALUE));
        if (scheduler.now() >= samplesEnd) {
            samplesEnd = group.timing.nextCount(scheduler.now());
            samples = 0;
        }
        planSample(++samples < MAX_SAMPLES ? packet : Math.max(packet, packets(samplesEnd)));
    }
}
