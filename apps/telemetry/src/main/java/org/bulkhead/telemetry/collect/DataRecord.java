package org.bulkhead.telemetry.collect;

import static org.bulkhead.telemetry.collect.InformationElement.BOOT_MILLIS;
import static org.bulkhead.telemetry.collect.InformationElement.DESTINATION_IPV4;
import static org.bulkhead.telemetry.collect.InformationElement.DESTINATION_IPV6;
import static org.bulkhead.telemetry.collect.InformationElement.DESTINATION_PORT;
import static org.bulkhead.telemetry.collect.InformationElement.DIRECTION;
import static org.bulkhead.telemetry.collect.InformationElement.END_AGO_MICROS;
import static org.bulkhead.telemetry.collect.InformationElement.END_MICROS;
import static org.bulkhead.telemetry.collect.InformationElement.END_MILLIS;
import static org.bulkhead.telemetry.collect.InformationElement.END_NANOS;
import static org.bulkhead.telemetry.collect.InformationElement.END_SECONDS;
import static org.bulkhead.telemetry.collect.InformationElement.END_UPTIME;
import static org.bulkhead.telemetry.collect.InformationElement.INGRESS_INTERFACE;
import static org.bulkhead.telemetry.collect.InformationElement.INITIATOR_OCTETS;
import static org.bulkhead.telemetry.collect.InformationElement.INITIATOR_PACKETS;
import static org.bulkhead.telemetry.collect.InformationElement.OBSERVATION_POINT;
import static org.bulkhead.telemetry.collect.InformationElement.OCTETS;
import static org.bulkhead.telemetry.collect.InformationElement.PACKETS;
import static org.bulkhead.telemetry.collect.InformationElement.PACKETS_SAMPLED;
import static org.bulkhead.telemetry.collect.InformationElement.PACKETS_SKIPPED;
import static org.bulkhead.telemetry.collect.InformationElement.PROTOCOL;
import static org.bulkhead.telemetry.collect.InformationElement.RESPONDER_OCTETS;
import static org.bulkhead.telemetry.collect.InformationElement.RESPONDER_PACKETS;
import static org.bulkhead.telemetry.collect.InformationElement.REVERSE_OCTETS;
import static org.bulkhead.telemetry.collect.InformationElement.REVERSE_PACKETS;
import static org.bulkhead.telemetry.collect.InformationElement.REVERSE_TCP_FLAGS;
import static org.bulkhead.telemetry.collect.InformationElement.REVERSE_TOTAL_OCTETS;
import static org.bulkhead.telemetry.collect.InformationElement.REVERSE_TOTAL_PACKETS;
import static org.bulkhead.telemetry.collect.InformationElement.SAMPLER_INTERVAL;
import static org.bulkhead.telemetry.collect.InformationElement.SAMPLING_INTERVAL;
import static org.bulkhead.telemetry.collect.InformationElement.SOURCE_IPV4;
import static org.bulkhead.telemetry.collect.InformationElement.SOURCE_IPV6;
import static org.bulkhead.telemetry.collect.InformationElement.SOURCE_PORT;
import static org.bulkhead.telemetry.collect.InformationElement.START_AGO_MICROS;
import static org.bulkhead.telemetry.collect.InformationElement.START_MICROS;
import static org.bulkhead.telemetry.collect.InformationElement.START_MILLIS;
import static org.bulkhead.telemetry.collect.InformationElement.START_NANOS;
import static org.bulkhead.telemetry.collect.InformationElement.START_SECONDS;
import static org.bulkhead.telemetry.collect.InformationElement.START_UPTIME;
import static org.bulkhead.telemetry.collect.InformationElement.TCP_FLAGS;
import static org.bulkhead.telemetry.collect.InformationElement.TOTAL_OCTETS;
import static org.bulkhead.telemetry.collect.InformationElement.TOTAL_PACKETS;

import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.HeaderConstants;
import org.onlab.packet.IpAddress;

/** The values of one IPFIX or NetFlow v9 record. */
final class DataRecord {
    private static final int ELEMENTS = InformationElement.values().length;
    private static final long NTP_TO_UNIX_SECONDS = 2_208_988_800L;
    private static final long MILLION = 1_000_000;
    /** No link carries this much in one record, and sums of it cannot overflow. */
    private static final long MAX_COUNT = 1L << 50;

    private final long[] values = new long[ELEMENTS];
    private long present;
    private IpAddress source;
    private IpAddress destination;

    void read(InformationElement element, ByteBuffer in, int length) {
        boolean ipv4 = element == SOURCE_IPV4 || element == DESTINATION_IPV4;
        if (ipv4 || element == SOURCE_IPV6 || element == DESTINATION_IPV6) {
            RecordTemplate.require(length == (ipv4 ? IpAddress.INET_BYTE_LENGTH : IpAddress.INET6_BYTE_LENGTH));
            byte[] octets = new byte[length];
            in.get(octets);
            IpAddress address = IpAddress.valueOf(ipv4 ? IpAddress.Version.INET : IpAddress.Version.INET6, octets);
            // A template for both versions has zeros in the other's fields.
            if (element == SOURCE_IPV4 || element == SOURCE_IPV6) {
                source = source == null || source.isZero() ? address : source;
            } else {
                destination = destination == null || destination.isZero() ? address : destination;
            }
        } else if (length <= Long.BYTES) {
            long value = 0;
            for (int i = 0; i < length; i++) {
                value = value << Byte.SIZE | in.get() & 0xff;
            }
            values[element.ordinal()] = value;
            present |= 1L << element.ordinal();
        }
    }

    /** One packet in so many is counted, if it says. */
    OptionalInt samplingRate() {
        long sampled = get(PACKETS_SAMPLED);
        long rate = sampled > 0 ? (sampled + get(PACKETS_SKIPPED)) / sampled : get(SAMPLING_INTERVAL, SAMPLER_INTERVAL);
        return rate > 0 ? OptionalInt.of(Ints.saturatedCast(rate)) : OptionalInt.empty();
    }

    /** 0 if it does not say. */
    long bootMillis() {
        return get(BOOT_MILLIS);
    }

    /** Gives one record for each direction that has traffic, and none if this is not about IP. */
    void toFlows(Object exporter, long exportMillis, long bootMillis, int usualRate, Consumer<FlowRecord> flows) {
        if (source == null || destination == null || source.version() != destination.version()) {
            return;
        }
        long boot = has(BOOT_MILLIS) ? get(BOOT_MILLIS) : bootMillis;
        OptionalLong end =
                micros(END_MILLIS, END_SECONDS, END_MICROS, END_NANOS, END_AGO_MICROS, END_UPTIME, exportMillis, boot);
        long start = micros(
                        START_MILLIS,
                        START_SECONDS,
                        START_MICROS,
                        START_NANOS,
                        START_AGO_MICROS,
                        START_UPTIME,
                        exportMillis,
                        boot)
                .orElse(end.orElse(exportMillis * 1_000));
        int protocol = (int) get(PROTOCOL) & 0xff;
        int ports = protocol == HeaderConstants.TCP || protocol == HeaderConstants.UDP ? 0xffff : 0;
        FlowRecord forward = FlowRecord.builder()
                .start(start)
                .durationMicros(Math.max(0, end.orElse(start) - start))
                .protocol(protocol)
                .source(source)
                .sourcePort((int) get(SOURCE_PORT) & ports)
                .destination(destination)
                .destinationPort((int) get(DESTINATION_PORT) & ports)
                .packets(count(PACKETS, INITIATOR_PACKETS, TOTAL_PACKETS))
                .bytes(count(OCTETS, INITIATOR_OCTETS, TOTAL_OCTETS))
                .tcpFlags((int) get(TCP_FLAGS) & 0xff)
                .samplingRate(samplingRate().orElse(usualRate))
                .observationPoint(List.of(exporter, get(OBSERVATION_POINT), get(INGRESS_INTERFACE), get(DIRECTION)))
                .build();
        FlowRecord reverse = forward.toBuilder()
                .source(destination)
                .sourcePort(forward.destinationPort)
                .destination(source)
                .destinationPort(forward.sourcePort)
                // It cannot have begun first.
                .start(start + 1)
                .durationMicros(Math.max(0, forward.durationMicros - 1))
                .packets(count(REVERSE_PACKETS, RESPONDER_PACKETS, REVERSE_TOTAL_PACKETS))
                .bytes(count(REVERSE_OCTETS, RESPONDER_OCTETS, REVERSE_TOTAL_OCTETS))
                .tcpFlags((int) get(REVERSE_TCP_FLAGS) & 0xff)
                .build();
        Stream.of(forward, reverse)
                .filter(flow -> flow.packets > 0 || flow.bytes > 0)
                .forEach(flows);
    }

    private OptionalLong micros(
            InformationElement millis,
            InformationElement seconds,
            InformationElement ntpMicros,
            InformationElement ntpNanos,
            InformationElement ago,
            InformationElement uptime,
            long exportMillis,
            long bootMillis) {
        if (has(millis) || has(seconds)) {
            return OptionalLong.of(has(millis) ? get(millis) * 1_000 : get(seconds) * MILLION);
        }
        if (has(ntpMicros) || has(ntpNanos)) {
            long ntp = get(ntpMicros, ntpNanos);
            // NTP's seconds wrap in 2036.
            long unix = (ntp >>> Integer.SIZE) - NTP_TO_UNIX_SECONDS & 0xffff_ffffL;
            return OptionalLong.of(unix * MILLION + ((ntp & 0xffff_ffffL) * MILLION >> Integer.SIZE));
        }
        if (has(ago)) {
            return OptionalLong.of(exportMillis * 1_000 - get(ago));
        }
        // An uptime wraps after 49 days, and the difference of two does not.
        return has(uptime) && bootMillis != 0
                ? OptionalLong.of((exportMillis - (int) (exportMillis - bootMillis - get(uptime))) * 1_000)
                : OptionalLong.empty();
    }

    private long count(InformationElement... choices) {
        long count = get(choices);
        RecordTemplate.require(count >= 0 && count < MAX_COUNT);
        return count;
    }

    private boolean has(InformationElement element) {
        return (present >> element.ordinal() & 1) != 0;
    }

    /** The first that it has, or 0. */
    private long get(InformationElement... choices) {
        for (InformationElement element : choices) {
            if (has(element)) {
                return values[element.ordinal()];
            }
        }
        return 0;
    }
}
