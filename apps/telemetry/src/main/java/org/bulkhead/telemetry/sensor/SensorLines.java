package org.bulkhead.telemetry.sensor;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.io.BaseEncoding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.telemetry.api.DeliveredPayload;
import org.bulkhead.telemetry.merge.SensorPoint;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** The lines of a sensor's report, which are as tools/sensor/main.c describes them. */
final class SensorLines {
    private static final Splitter WORDS = Splitter.on(' ');
    private static final int FLOW_WORDS = 14;
    private static final int PAYLOAD_WORDS = 11;
    private static final long MAX_COUNT = 1L << 50;
    private static final long MAX_MICROS = 1L << 53;

    final List<FlowRecord> flows = new ArrayList<>();
    final List<DeliveredPayload> payloads = new ArrayList<>();
    private final Predicate<SensorPoint> payloadsFrom;

    interface Points {
        SensorPoint of(int ifindex, boolean egress, MacAddress sourceMac);
    }

    /** Refuses all of them if one is wrong. */
    SensorLines(List<String> lines, Predicate<SensorPoint> payloadsFrom, Points points) {
        this.payloadsFrom = payloadsFrom;
        for (int i = 0; i < lines.size(); i++) {
            try {
                read(WORDS.splitToList(lines.get(i)), points);
            } catch (IllegalArgumentException e) {
                throw ApiException.invalid(
                        "lines", "line " + (i + 1) + " is not a flow or a payload as bulkhead-sensor prints them");
            }
        }
    }

    private void read(List<String> words, Points points) {
        boolean isFlow = words.get(0).equals("flow");
        checkArgument(
                isFlow ? words.size() == FLOW_WORDS : words.get(0).equals("payload") && words.size() == PAYLOAD_WORDS);
        SensorPoint point = points.of(
                (int) number(words.get(1), Integer.MAX_VALUE),
                number(words.get(2), 1) == 1,
                MacAddress.valueOf(Long.parseLong(words.get(8), 16)));
        FlowRecord.FlowRecordBuilder record = FlowRecord.builder()
                .observationPoint(point)
                .protocol((int) number(words.get(3), 0xff))
                .source(IpAddress.valueOf(words.get(4)))
                .sourcePort((int) number(words.get(5), 0xffff))
                .destination(IpAddress.valueOf(words.get(6)))
                .destinationPort((int) number(words.get(7), 0xffff));
        long first = number(words.get(9), MAX_MICROS);
        if (isFlow) {
            flows.add(record.start(first)
                    .durationMicros(Math.max(0, number(words.get(10), MAX_MICROS) - first))
                    .packets(number(words.get(11), MAX_COUNT))
                    .bytes(number(words.get(12), MAX_COUNT))
                    .tcpFlags((int) number(words.get(13), 0xff))
                    .build());
        } else if (point.isPastASwitch() && payloadsFrom.test(point)) {
            byte[] bytes = BaseEncoding.base16().lowerCase().decode(words.get(10));
            record.build().connection().ifPresent(packet -> payloads.add(new DeliveredPayload(packet, first, bytes)));
        }
    }

    private static long number(String word, long max) {
        long number = Long.parseLong(word);
        checkArgument(number >= 0 && number <= max);
        return number;
    }
}
