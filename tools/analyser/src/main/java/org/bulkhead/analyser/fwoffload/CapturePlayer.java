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

    private final SimulationGroup group;
    private final EventScheduler scheduler;
    private final FrameHeaders headers = new FrameHeaders();
    /** By protocol, the lower endpoint and the higher one. Those that cannot be offloaded have no connection. */
    private final Map<List<Object>, Captured> open = new HashMap<>();

    private final List<Captured> inSlot = new ArrayList<>();
    private long slot;
    private long toNextSample;
    private long skipped;

    CapturePlayer(SimulationGroup group) {
        this.group = group;
        scheduler = group.scheduler;
        toNextSample = group.packetsToNextSample();
    }

    void play(CapturedPacket packet) {
        byte[] frame = untagged(packet.frame);
        headers.read(0, frame);
        if (!headers.has(FrameField.SOURCE) || headers.low(FrameField.ETHER_TYPE) == HeaderConstants.ARP) {
            skipped++;
            return;
        }
        long length = packet.length - (packet.frame.length - frame.length) - HeaderConstants.ETHERNET_LENGTH;
        int size = (int) Math.min(length, Integer.MAX_VALUE);
        scheduler.advanceTo(packet.time);
        group.totals.add(scheduler.now(), scheduler.now(), size);
        Captured transfer = find(size);
        transfer.last = scheduler.now();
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
            group.addToIdealTables(
                    transfer, slot * SimulationGroup.IDEAL_SLOT, SimulationGroup.IDEAL_SLOT, transfer.slotBytes);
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
            Captured transfer = new Captured(FiveTuple.of(protocol, source, sourcePort, destination, port)
                    .orElse(null));
            group.totals.flows++;
            if (transfer.connection != null) {
                group.accept(transfer, size);
            }
            watch(key, transfer, scheduler.now());
            return transfer;
        });
    }

    private void watch(List<Object> key, Captured transfer, long since) {
        scheduler.at(since + Math.max(SILENCE, group.linger), () -> {
            if (transfer.last > since) {
                watch(key, transfer, transfer.last);
            } else if (open.remove(key).connection != null) {
                group.end(transfer);
            }
        });
    }

    private void carry(Captured transfer, int size) {
        long step = group.timing.nextStep(transfer.bytes);
        transfer.packets++;
        transfer.bytes += size;
        if (scheduler.now() / SimulationGroup.IDEAL_SLOT != slot) {
            closeSlot();
            slot = scheduler.now() / SimulationGroup.IDEAL_SLOT;
        }
        if (transfer.slotBytes == 0) {
            inSlot.add(transfer);
        }
        transfer.slotBytes += size;
        if (transfer.packets == Transfer.HANDSHAKE && transfer.connection.protocol == Protocol.TCP) {
            group.establish(transfer);
        }
        if (--toNextSample == 0) {
            toNextSample = group.packetsToNextSample();
            group.sample(transfer, size);
        }
        if (transfer.bytes > step) {
            group.count(transfer);
        }
        if (!transfer.countIsDue) {
            transfer.countIsDue = true;
            scheduler.at(group.timing.nextCount(scheduler.now()), () -> {
                transfer.countIsDue = false;
                group.count(transfer);
            });
        }
    }

    /** The MACs are of no interest, so they need not move up. */
    private static byte[] untagged(byte[] frame) {
        int tags = 0;
        for (int at = HeaderConstants.ETHERNET_LENGTH - 2;
                at + HeaderConstants.VLAN_LENGTH < frame.length
                        && TAGS.contains((frame[at] & 0xff) << 8 | frame[at + 1] & 0xff);
                at += HeaderConstants.VLAN_LENGTH) {
            tags += HeaderConstants.VLAN_LENGTH;
        }
        return tags == 0 ? frame : Arrays.copyOfRange(frame, tags, frame.length);
    }
}
