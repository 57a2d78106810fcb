package org.bulkhead.telemetry.export;

import static org.bulkhead.telemetry.collect.InformationElement.DESTINATION_IPV4;
import static org.bulkhead.telemetry.collect.InformationElement.DESTINATION_IPV6;
import static org.bulkhead.telemetry.collect.InformationElement.DESTINATION_PORT;
import static org.bulkhead.telemetry.collect.InformationElement.END_MILLIS;
import static org.bulkhead.telemetry.collect.InformationElement.OCTETS;
import static org.bulkhead.telemetry.collect.InformationElement.PACKETS;
import static org.bulkhead.telemetry.collect.InformationElement.PROTOCOL;
import static org.bulkhead.telemetry.collect.InformationElement.SOURCE_IPV4;
import static org.bulkhead.telemetry.collect.InformationElement.SOURCE_IPV6;
import static org.bulkhead.telemetry.collect.InformationElement.SOURCE_PORT;
import static org.bulkhead.telemetry.collect.InformationElement.START_MILLIS;
import static org.bulkhead.telemetry.collect.InformationElement.TCP_FLAGS;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.collect.InformationElement;
import org.onlab.packet.IpAddress;

/** Writes flows as IPFIX messages that fit a UDP datagram. Each direction is a record, as most collectors expect. */
public final class IpfixEncoder {
    private static final int VERSION = 10;
    private static final int TEMPLATE_SET = 2;
    private static final int IPV4_TEMPLATE = 256;
    private static final int IPV6_TEMPLATE = 257;
    private static final int HEADER_BYTES = 16;
    private static final int MESSAGE_BYTES = 1_400;
    /** So many records of IPv6 fit beside the templates. */
    private static final int RECORDS = 17;
    /** UDP may lose them, and a collector may start at any time. */
    private static final long TEMPLATE_MILLIS = 5_000;

    private int sequence;
    private long templatesAt;

    public List<ByteBuffer> encode(List<AttributedFlow> flows, long now) {
        List<ByteBuffer> messages = new ArrayList<>();
        flows.stream()
                .flatMap(IpfixEncoder::directions)
                .collect(Collectors.partitioningBy(record -> record.source.isIp4()))
                .forEach((ipv4, records) ->
                        Lists.partition(records, RECORDS).forEach(part -> messages.add(message(part, ipv4, now))));
        return messages;
    }

    private static Stream<FlowRecord> directions(AttributedFlow flow) {
        FlowRecord whole = flow.toRecord();
        return Stream.of(
                        whole.toBuilder()
                                .packets(flow.packets - flow.replyPackets)
                                .bytes(flow.bytes - flow.replyBytes)
                                .build(),
                        whole.toBuilder()
                                .source(flow.destination)
                                .sourcePort(flow.destinationPort)
                                .destination(flow.source)
                                .destinationPort(flow.sourcePort)
                                .packets(flow.replyPackets)
                                .bytes(flow.replyBytes)
                                .build())
                .filter(record -> record.packets > 0 || record.bytes > 0);
    }

    private ByteBuffer message(List<FlowRecord> records, boolean ipv4, long now) {
        ByteBuffer out = ByteBuffer.allocate(MESSAGE_BYTES).position(HEADER_BYTES);
        if (now - templatesAt >= TEMPLATE_MILLIS) {
            templatesAt = now;
            writeSet(out, TEMPLATE_SET, () -> {
                writeTemplate(out, IPV4_TEMPLATE, SOURCE_IPV4, DESTINATION_IPV4, IpAddress.INET_BYTE_LENGTH);
                writeTemplate(out, IPV6_TEMPLATE, SOURCE_IPV6, DESTINATION_IPV6, IpAddress.INET6_BYTE_LENGTH);
            });
        }
        writeSet(out, ipv4 ? IPV4_TEMPLATE : IPV6_TEMPLATE, () -> records.forEach(record -> writeRecord(out, record)));
        out.flip()
                .duplicate()
                .putChar((char) VERSION)
                .putChar((char) out.limit())
                .putInt((int) (now / 1_000))
                .putInt(sequence)
                .putInt(0);
        sequence += records.size();
        return out;
    }

    private static void writeSet(ByteBuffer out, int id, Runnable content) {
        int start = out.position();
        out.putChar((char) id).putChar('\0');
        content.run();
        out.putChar(start + Character.BYTES, (char) (out.position() - start));
    }

    private static void writeTemplate(
            ByteBuffer out, int id, InformationElement source, InformationElement destination, int addressBytes) {
        Map<InformationElement, Integer> fields = ImmutableMap.<InformationElement, Integer>builder()
                .put(START_MILLIS, Long.BYTES)
                .put(END_MILLIS, Long.BYTES)
                .put(source, addressBytes)
                .put(destination, addressBytes)
                .put(SOURCE_PORT, 2)
                .put(DESTINATION_PORT, 2)
                .put(PROTOCOL, 1)
                .put(TCP_FLAGS, 1)
                .put(PACKETS, Long.BYTES)
                .put(OCTETS, Long.BYTES)
                .build();
        out.putChar((char) id).putChar((char) fields.size());
        fields.forEach((element, length) -> out.putChar((char) element.id).putChar((char) length.intValue()));
    }

    private static void writeRecord(ByteBuffer out, FlowRecord record) {
        out.putLong(record.start / 1_000)
                .putLong((record.start + record.durationMicros) / 1_000)
                .put(record.source.toOctets())
                .put(record.destination.toOctets())
                .putChar((char) record.sourcePort)
                .putChar((char) record.destinationPort)
                .put((byte) record.protocol)
                .put((byte) record.tcpFlags)
                .putLong(record.packets)
                .putLong(record.bytes);
    }
}
