package org.bulkhead.analyser.fwoffload;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bulkhead.analyser.trace.CapturedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;

/** Groups a capture's packets into connections as they come. Whoever sends first is the client. */
final class CapturePlayer {
    /** A connection ends after this much silence, in microseconds. */
    private static final long SILENCE = 120_000_000;

    private static final int ETHERNET_HEADER = 14;
    private static final int TAG_BYTES = 4;
    private static final Set<Integer> TAGS = Set.of(0x8100, 0x88a8, 0x9100);

    private static final class Captured extends Transfer {
        long packets;
        long bytes;
        long last;
        long slotBytes;
        boolean countIsDue;

        Captured(FiveTuple connection) {
            super(connection);
        }

        @Override
        long packets(long now) {
            return packets;
        }

        @Override
        long bytes(long now) {
            return bytes;
        }
    }

    private final SimulationGroup network;
    private final EventScheduler timeline;
    private final FrameHeaders headers = new FrameHeaders();
    /** By protocol, the lower endpoint and the higher one. Those that cannot be offloaded have no connection. */
    private final Map<List<Object>, Captured> open = new HashMap<>();

    private final List<Captured> inSlot = new ArrayList<>();
    private long slot;
    private long toNextSample;
    private long skipped;

    CapturePlayer(SimulationGroup network) {
        this.network = network;
        timeline = network.timeline;
        toNextSample = network.packetsToNextSample();
    }

    void play(CapturedPacket packet) {
        byte[] frame = untagged(packet.frame);
        headers.read(0, frame);
        if (!headers.has(FrameField.SOURCE) || headers.low(FrameField.ETHER_TYPE) == HeaderConstants.ARP) {
            skipped++;
            return;
        }
        long length = packet.length - (packet.frame.length - frame.length) - ETHERNET_HEADER;
        int size = (int) Math.min(length, Integer.MAX_VALUE);
        timeline.advanceTo(packet.time);
        network.totals.add(timeline.now(), timeline.now(), size);
        Captured transfer = find(size);
        transfer.last = timeline.now();
        if (transfer.connection != null) {
            carry(transfer, size);
        }
    }

    /** Packets that are not IP. */
    long skipped() {
        return skipped;
    }

    /** Tells the ideal tables of the slot that is over. */
    void closeSlot() {
        for (Captured transfer : inSlot) {
            network.reveal(transfer, slot * SimulationGroup.IDEAL_SLOT, SimulationGroup.IDEAL_SLOT, transfer.slotBytes);
            transfer.slotBytes = 0;
        }
        inSlot.clear();
    }

    private Captured find(int size) {
        int protocol = (int) headers.low(FrameField.PROTOCOL);
        IpAddress source = headers.value(FrameField.SOURCE).address();
        IpAddress destination = headers.value(FrameField.DESTINATION).address();
        int sourcePort = (int) headers.low(FrameField.SOURCE_PORT);
        int port = (int) headers.low(FrameField.DESTINATION_PORT);
        boolean ascending = source.equals(destination) ? sourcePort < port : source.compareTo(destination) < 0;
        List<Object> key = ascending
                ? List.of(protocol, source, sourcePort, destination, port)
                : List.of(protocol, destination, port, source, sourcePort);
        return open.computeIfAbsent(key, absent -> {
            Captured transfer = new Captured(Transfer.connection(protocol, source, sourcePort, destination, port));
            network.totals.flows++;
            if (transfer.connection != null) {
                network.accept(transfer, size);
            }
            watch(key, transfer, timeline.now());
            return transfer;
        });
    }

    private void watch(List<Object> key, Captured transfer, long since) {
        timeline.at(since + Math.max(SILENCE, network.linger), () -> {
            if (transfer.last > since) {
                watch(key, transfer, transfer.last);
            } else if (open.remove(key).connection != null) {
                network.end(transfer);
            }
        });
    }

    private void carry(Captured transfer, int size) {
        long step = network.timing.nextStep(transfer.bytes);
        transfer.packets++;
        transfer.bytes += size;
        if (timeline.now() / SimulationGroup.IDEAL_SLOT != slot) {
            closeSlot();
            slot = timeline.now() / SimulationGroup.IDEAL_SLOT;
        }
        if (transfer.slotBytes == 0) {
            inSlot.add(transfer);
        }
        transfer.slotBytes += size;
        if (transfer.packets == Transfer.HANDSHAKE && transfer.connection.protocol == Protocol.TCP) {
            network.establish(transfer);
        }
        if (--toNextSample == 0) {
            toNextSample = network.packetsToNextSample();
            network.sample(transfer, size);
        }
        if (transfer.bytes > step) {
            network.count(transfer);
        }
        if (!transfer.countIsDue) {
            transfer.countIsDue = true;
            timeline.at(network.timing.nextCount(timeline.now()), () -> {
                transfer.countIsDue = false;
                network.count(transfer);
            });
        }
    }

    /** The MACs are of no interest, so they need not move up. */
    private static byte[] untagged(byte[] frame) {
        int tags = 0;
        for (int at = ETHERNET_HEADER - 2;
                at + TAG_BYTES < frame.length && TAGS.contains((frame[at] & 0xff) << 8 | frame[at + 1] & 0xff);
                at += TAG_BYTES) {
            tags += TAG_BYTES;
        }
        return tags == 0 ? frame : Arrays.copyOfRange(frame, tags, frame.length);
    }
}
