package org.bulkhead.net.api;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** Decodes sFlow version 5. Each sampled TCP or UDP packet with an Ethernet header becomes a record of one packet. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class SflowDecoder {
    private static final int VERSION = 5;
    private static final int IPV4 = 1;
    private static final int IPV6 = 2;
    private static final int FLOW_SAMPLE = 1;
    private static final int EXPANDED_FLOW_SAMPLE = 3;
    private static final int RAW_HEADER = 1;
    private static final int ETHERNET = 1;
    private static final int COUNTER_SAMPLE = 2;
    private static final int COUNTER_HEAD_BYTES = 12;
    private static final int OPENFLOW_PORT = 1004;
    private static final int MAX_FRAME_BYTES = 1 << 14;

    private final List<FlowRecord> samples = new ArrayList<>();
    private final SampledFrames frames = new SampledFrames();
    private final long receivedMillis;
    private List<Long> agent;

    /** Takes any bytes at all. Empty if they are not sFlow version 5, or are cut short. */
    public static Optional<List<FlowRecord>> decode(ByteBuffer bytes, long receivedMillis) {
        return parse(bytes, receivedMillis).map(datagram -> datagram.samples);
    }

    /** The same bytes, as frames of any kind on their ports. */
    public static Optional<SampledFrames> decodeFrames(ByteBuffer bytes) {
        return parse(bytes, 0).map(datagram -> datagram.frames);
    }

    private static Optional<SflowDecoder> parse(ByteBuffer bytes, long receivedMillis) {
        try {
            SflowDecoder datagram = new SflowDecoder(receivedMillis);
            datagram.read(bytes);
            return Optional.of(datagram);
        } catch (BufferUnderflowException e) {
            return Optional.empty();
        }
    }

    private void read(ByteBuffer in) {
        require(in.getInt() == VERSION);
        int family = in.getInt();
        require(family == IPV4 || family == IPV6);
        agent = family == IPV4 ? List.of((long) in.getInt()) : List.of(in.getLong(), in.getLong());
        int subAgent = in.getInt();
        skip(in, 2); // sequence, uptime
        for (int left = in.getInt(); left != 0; left--) {
            int format = in.getInt();
            ByteBuffer sample = opaque(in);
            if (format == FLOW_SAMPLE || format == EXPANDED_FLOW_SAMPLE) {
                flowSample(sample, subAgent, format == EXPANDED_FLOW_SAMPLE ? 1 : 0);
            } else if (format == COUNTER_SAMPLE && sample.remaining() >= COUNTER_HEAD_BYTES) {
                counterSample(sample);
            }
        }
    }

    private void counterSample(ByteBuffer in) {
        skip(in, 1); // sequence
        int index = in.getInt();
        for (int left = in.getInt(); left != 0; left--) {
            int format = in.getInt();
            ByteBuffer record = opaque(in);
            if (format == OPENFLOW_PORT) {
                DeviceId device = DeviceId.deviceId(String.format("of:%016x", record.getLong()));
                frames.ports.put(index, new ConnectPoint(device, PortNumber.portNumber(record.getInt())));
            }
        }
    }

    /** The expanded form has {@code extra} words for the source and for each interface. */
    private void flowSample(ByteBuffer in, int subAgent, int extra) {
        skip(in, 1 + extra); // sequence
        int source = in.getInt();
        int rate = in.getInt();
        skip(in, 2 + extra); // pool, drops
        int input = in.getInt();
        skip(in, 1 + extra); // output
        for (int left = in.getInt(); left != 0; left--) {
            int format = in.getInt();
            ByteBuffer record = opaque(in);
            if (format == RAW_HEADER && rate > 0 && record.getInt() == ETHERNET) {
                header(record, rate, input, List.of(agent, subAgent, source, input));
            }
        }
    }

    private void header(ByteBuffer in, int rate, int input, Object point) {
        int length = in.getInt() - in.getInt(); // less what was stripped, such as the checksum
        ByteBuffer header = opaque(in);
        if (length < HeaderConstants.ETHERNET_LENGTH || length > MAX_FRAME_BYTES) {
            return;
        }
        // The parser checks the lengths in the headers, so the payload is made up with zeros.
        byte[] whole = new byte[length];
        header.get(whole, 0, Math.min(length, header.remaining()));
        frames.frames.add(new SampledFrames.SampledFrame(
                input, MacAddress.valueOf(Arrays.copyOf(whole, MacAddress.MAC_ADDRESS_LENGTH)), (long) length * rate));
        Frame frame = Frame.parse(whole);
        if (frame.kind() == Frame.Kind.DATA && frame.connection().protocol.hasPorts()) {
            int link = HeaderConstants.ETHERNET_LENGTH
                    + (frame.vlan().equals(VlanId.NONE) ? 0 : HeaderConstants.VLAN_LENGTH);
            samples.add(FlowRecord.builder()
                    .start(receivedMillis * 1_000)
                    .protocol(frame.ipProtocol)
                    .source(frame.source)
                    .sourcePort(frame.connection.sourcePort)
                    .destination(frame.destination)
                    .destinationPort(frame.connection.destinationPort)
                    .packets(1)
                    .bytes(length - link)
                    .tcpFlags(frame.tcpFlags)
                    .samplingRate(rate)
                    .observationPoint(point)
                    .build());
        }
    }

    /** A length and that many bytes, padded to whole words. */
    private static ByteBuffer opaque(ByteBuffer in) {
        int length = in.getInt();
        require(length >= 0 && length <= in.remaining());
        ByteBuffer content = in.slice().limit(length);
        skip(in, (length + 3) / Integer.BYTES);
        return content;
    }

    private static void skip(ByteBuffer in, int words) {
        require(words * Integer.BYTES <= in.remaining());
        in.position(in.position() + words * Integer.BYTES);
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new BufferUnderflowException();
        }
    }
}
