package org.bulkhead.analyser.dosguard;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;
import org.bulkhead.analyser.trace.CapturedPacket;
import org.bulkhead.analyser.trace.TraceReader;
import org.bulkhead.dosguard.analysis.SyntheticFrame;
import org.bulkhead.dosguard.count.RecentFlows;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.runtime.api.ApiException;
import org.onlab.packet.MacAddress;

/** The packet-ins that a trace would cause, each on a switch port. They are kept, since logs are not in order. */
@RequiredArgsConstructor
final class PacketInTrace implements TraceReader.Listener {
    /** A trace does not say which of its senders shared a port. */
    enum Ports {
        GUESS,
        ONE,
        EACH;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @RequiredArgsConstructor
    static final class Arrival {
        final long millis;
        final byte[] frame;
        final long mac;
        int port;
    }

    private static final int MAX_ARRIVALS = 10_000_000;
    private static final int HEADER_BYTES = 128;
    /** More than a forged sender gets out of one opening and the answer to it. */
    private static final int CONVERSATION = 3;

    private final Ports layout;
    private final Consumer<String> progress;
    private final List<Arrival> arrivals = new ArrayList<>();
    private final FrameHeaders headers = new FrameHeaders();
    private final RecentFlows recent = new RecentFlows(0);
    private final Set<Long> captured = new HashSet<>();
    /** By sender's MAC: whether it has shown itself to be real. */
    private final Map<Long, Boolean> real = new HashMap<>();

    private long logged;

    @Override
    public void flow(FlowRecord flow) {
        logged++;
        long mac = SyntheticFrame.macOf(flow.source);
        real.merge(mac, flow.packets >= CONVERSATION, (before, now) -> true);
        byte[] frame = SyntheticFrame.of(
                mac, flow.protocol, flow.source, flow.sourcePort, flow.destination, flow.destinationPort);
        add(flow.start, frame, mac);
    }

    @Override
    public void packet(CapturedPacket packet) {
        byte[] frame = Arrays.copyOf(packet.frame, (int) Math.min(packet.length, HEADER_BYTES));
        headers.read(0, frame);
        if (headers.has(FrameField.SOURCE) && headers.low(FrameField.DESTINATION_MAC) == 0) {
            // The link had no MACs, or only the sender's.
            ByteBuffer.wrap(frame).put(macOf(FrameField.DESTINATION)).put(macOf(FrameField.SOURCE));
            headers.read(0, frame);
        }
        long mac = headers.low(FrameField.SOURCE_MAC);
        real.merge(mac, false, (before, now) -> true);
        boolean isFlow = headers.has(FrameField.SOURCE) && !headers.isNeighbour() && !headers.malformed();
        if (isFlow) {
            captured.add(recent.key(headers));
        }
        // A flow's later packets follow its rules. What is not IP, ARP or link discovery is not sent to the controller.
        long type = headers.low(FrameField.ETHER_TYPE);
        boolean punted = type == HeaderConstants.IPV4 || type == HeaderConstants.IPV6 || headers.isIntercepted();
        if (isFlow ? recent.isNew(headers, packet.time / 1000) : punted) {
            add(packet.time, frame, mac);
        }
    }

    /** A log's connections, or a capture's distinct 5-tuples with both directions as one. */
    long flows() {
        return logged + captured.size();
    }

    /** Port 1 is the shared one. */
    List<Arrival> inOrder() {
        arrivals.sort(Comparator.comparingLong(arrival -> arrival.millis));
        Map<Long, Integer> ports = new HashMap<>();
        for (Arrival arrival : arrivals) {
            boolean alone = layout == Ports.EACH || layout == Ports.GUESS && real.get(arrival.mac);
            arrival.port = alone ? ports.computeIfAbsent(arrival.mac, mac -> ports.size() + 2) : 1;
        }
        return arrivals;
    }

    private byte[] macOf(FrameField address) {
        return MacAddress.valueOf(SyntheticFrame.macOf(headers.value(address).address()))
                .toBytes();
    }

    private void add(long micros, byte[] frame, long mac) {
        if (arrivals.size() == MAX_ARRIVALS) {
            throw ApiException.tooLarge("more than the limit of " + MAX_ARRIVALS + " flows; replay it in parts");
        }
        arrivals.add(new Arrival(micros / 1000, frame, mac));
        if (arrivals.size() % 1_000_000 == 0) {
            progress.accept("Read " + arrivals.size() / 1_000_000 + " million flows");
        }
    }
}
