package org.bulkhead.analyser.botdetect;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;
import org.bulkhead.analyser.trace.CapturedPacket;
import org.bulkhead.analyser.trace.FlowSorter;
import org.bulkhead.analyser.trace.TraceReader;
import org.bulkhead.botdetect.detect.BotDetector;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.net.api.Protocol;

/** Makes a capture's TCP and UDP packets into flows, and shows the detector what servers say. A log's flows pass through. */
@RequiredArgsConstructor
final class FlowAssembler implements TraceReader.Listener {
    /** As for a log's rows. */
    private static final long SILENCE_MICROS = 120_000_000;

    private static final int MAX_OPEN = 1_000_000;
    private static final int MAX_FRAME = 65_600;
    private static final int DNS = 53;

    private final Consumer<FlowRecord> flows;
    private final BotDetector detector;

    /** By the client's direction, least recently used first. */
    private final Map<FiveTuple, OpenFlow> open = new LinkedHashMap<>(16, 0.75f, true);

    @Override
    public void flow(FlowRecord flow) {
        flows.accept(flow);
    }

    @Override
    public void packet(CapturedPacket packet) {
        // What the capture cut off counts as zeros.
        Frame frame = Frame.parse(Arrays.copyOf(packet.frame, (int) Math.min(packet.length, MAX_FRAME)));
        if (frame.kind() != Frame.Kind.DATA || !frame.connection().protocol.hasPorts()) {
            return;
        }
        closeOld(packet.time);
        FiveTuple sent = frame.connection();
        OpenFlow flow = Optional.ofNullable(open.get(sent)).orElseGet(() -> open.get(sent.reverse()));
        if (flow != null && frame.isTcpOpening() && flow.hasEnded()) {
            flows.accept(open.remove(flow.client).toRecord());
            flow = null;
        }
        if (flow == null) {
            // A capture may begin in the middle of a connection. The client has the higher port.
            boolean fromClient = frame.isTcpOpening()
                    || frame.isUdp() && sent.sourcePort != DNS
                    || sent.sourcePort > sent.destinationPort;
            flow = new OpenFlow(fromClient ? sent : sent.reverse(), packet.time);
            open.put(flow.client, flow);
        }
        boolean fromServer = !sent.equals(flow.client);
        flow.add(frame, fromServer, packet);
        if (fromServer && (frame.isUdp() || flow.acknowledged)) {
            detector.onPayload(sent, frame.payload(), packet.time);
        }
    }

    private void finish() {
        open.values().forEach(flow -> flows.accept(flow.toRecord()));
    }

    private void closeOld(long now) {
        for (Iterator<OpenFlow> oldest = open.values().iterator(); oldest.hasNext(); oldest.remove()) {
            OpenFlow flow = oldest.next();
            if (now - flow.last <= SILENCE_MICROS && open.size() < MAX_OPEN) {
                return;
            }
            flows.accept(flow.toRecord());
        }
    }

    @RequiredArgsConstructor
    private static final class OpenFlow {
        final FiveTuple client;
        final long start;
        long last;
        long packets;
        long bytes;
        boolean answered;
        boolean acknowledged;
        private boolean closed;

        void add(Frame frame, boolean fromServer, CapturedPacket packet) {
            last = Math.max(last, packet.time);
            packets++;
            bytes += packet.length;
            boolean reset = !frame.isUdp() && frame.hasTcpFlag(Frame.RST);
            answered |= fromServer && !reset;
            acknowledged |= answered && !fromServer && !frame.isUdp() && frame.hasTcpFlag(Frame.ACK);
            closed |= reset || !frame.isUdp() && frame.hasTcpFlag(Frame.FIN);
        }

        /** A client may repeat a SYN that was refused, and that is still one attempt. */
        boolean hasEnded() {
            return closed && answered;
        }

        FlowRecord toRecord() {
            return FlowRecord.builder()
                    .start(start)
                    .durationMicros(last - start)
                    .protocol(client.protocol == Protocol.TCP ? HeaderConstants.TCP : HeaderConstants.UDP)
                    .source(client.source)
                    .sourcePort(client.sourcePort)
                    .destination(client.destination)
                    .destinationPort(client.destinationPort)
                    .packets(packets)
                    .bytes(bytes)
                    .outcome(answered ? FlowRecord.Outcome.ANSWERED : FlowRecord.Outcome.FAILED)
                    .build();
        }
    }

    /** Gives the flows of all the files in the order of their starts. Returns what the readers warn of. */
    static List<String> read(List<Path> files, BotDetector detector, Consumer<FlowRecord> flows) {
        List<String> warnings = new ArrayList<>();
        try (FlowSorter sorter = new FlowSorter()) {
            for (Path file : files) {
                FlowAssembler assembler = new FlowAssembler(sorter::add, detector);
                TraceReader.read(file, assembler).warnings().forEach(warning -> warnings.add(file + ": " + warning));
                assembler.finish();
            }
            sorter.inOrder().forEach(flows);
        }
        return warnings;
    }
}
