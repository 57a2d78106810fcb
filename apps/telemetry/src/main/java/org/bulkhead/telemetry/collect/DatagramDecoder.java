package org.bulkhead.telemetry.collect;

import static org.bulkhead.telemetry.collect.RecordTemplate.require;

import com.google.common.cache.CacheBuilder;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.SflowDecoder;
import org.bulkhead.telemetry.api.TelemetrySettings;
import org.bulkhead.telemetry.api.TelemetryStatus.Loss;
import org.onlab.packet.IpAddress;

/** Decodes the datagrams that come to one collector, and keeps the exporters' templates. It takes any bytes at all. */
@RequiredArgsConstructor
public final class DatagramDecoder {
    private static final int NETFLOW = 9;
    private static final int IPFIX = 10;
    private static final int FIRST_TEMPLATE_ID = 256;
    private static final int SET_HEADER_BYTES = 4;
    private static final int MAX_FIELDS = 1_000_000;
    private static final int MAX_EXPORTERS = 20_000;
    /** An exporter whose clock is further off has none that is set, so its times are moved to the collector's. */
    private static final long MAX_CLOCK_ERROR_MILLIS = 5_000;

    private final TelemetrySettings.CollectorSettings settings;
    private final Consumer<Loss> losses;
    private final Map<List<Object>, RecordTemplate> templates = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MAX_FIELDS)
            .weigher((List<Object> key, RecordTemplate template) -> 20 + template.size())
            .build()
            .asMap();
    private final Map<List<Object>, ExporterOptions> exporters = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MAX_EXPORTERS)
            .<List<Object>, ExporterOptions>build()
            .asMap();

    /** Each record is one direction of a flow. A datagram that is cut short gives none. */
    public List<FlowRecord> decode(IpAddress sender, int senderPort, ByteBuffer in, long nowMillis) {
        if (settings.from.stream().noneMatch(prefix -> prefix.contains(sender))) {
            losses.accept(Loss.UNKNOWN_EXPORTER);
            return List.of();
        }
        try {
            int version = in.duplicate().getChar();
            return version == NETFLOW || version == IPFIX
                    ? readMessage(sender, senderPort, in, nowMillis)
                    : SflowDecoder.decode(in, nowMillis).orElseThrow(BufferUnderflowException::new);
        } catch (BufferUnderflowException e) {
            losses.accept(Loss.MALFORMED);
            return List.of();
        }
    }

    private List<FlowRecord> readMessage(IpAddress sender, int senderPort, ByteBuffer in, long nowMillis) {
        int bytes = in.remaining();
        boolean ipfix = in.getChar() == IPFIX;
        require(in.getChar() == bytes || !ipfix);
        long uptime = ipfix ? 0 : Integer.toUnsignedLong(in.getInt());
        long exported = Integer.toUnsignedLong(in.getInt()) * 1_000;
        in.getInt(); // sequence
        int domain = in.getInt();
        List<Object> session = List.of(sender, senderPort, ipfix, domain);
        ExporterOptions options = exporters.computeIfAbsent(session, any -> new ExporterOptions(settings.samplingRate));
        if (!ipfix) {
            options.bootMillis = exported - uptime;
        }
        List<FlowRecord> flows = new ArrayList<>();
        // Some exporters pad the message with zeros.
        while (in.remaining() >= SET_HEADER_BYTES && in.getInt(in.position()) != 0) {
            int id = in.getChar();
            int length = in.getChar() - SET_HEADER_BYTES;
            require(length >= 0 && length <= in.remaining());
            ByteBuffer set = in.slice().limit(length);
            in.position(in.position() + length);
            if (id >= FIRST_TEMPLATE_ID) {
                readData(
                        set,
                        templates.get(List.of(session, id)),
                        options,
                        record -> record.toFlows(
                                List.of(sender, domain),
                                exported,
                                options.bootMillis,
                                options.samplingRate,
                                flows::add));
            } else if (id / 2 == (ipfix ? 1 : 0)) {
                readTemplates(set, session, ipfix, id % 2 == 1);
            }
        }
        long error = nowMillis - exported;
        if (Math.abs(error) > MAX_CLOCK_ERROR_MILLIS) {
            flows.replaceAll(
                    flow -> flow.toBuilder().start(flow.start + error * 1_000).build());
        }
        return flows;
    }

    private void readTemplates(ByteBuffer set, Object session, boolean ipfix, boolean options) {
        while (set.remaining() > SET_HEADER_BYTES && set.getChar(set.position()) >= FIRST_TEMPLATE_ID) {
            int id = set.getChar();
            int count = set.getChar();
            int ignored = 0;
            if (options && !ipfix) {
                // NetFlow v9 gives the bytes of the scope fields and of the others.
                ignored = count / Integer.BYTES;
                count = ignored + set.getChar() / Integer.BYTES;
            } else if (options && count > 0) {
                set.getChar(); // how many are the scope
            }
            // No fields mean a withdrawal, which counts for nothing over UDP.
            if (count > 0) {
                templates.put(List.of(session, id), new RecordTemplate(set, count, ignored, ipfix, options));
            }
        }
    }

    private void readData(
            ByteBuffer set, RecordTemplate template, ExporterOptions options, Consumer<DataRecord> flows) {
        if (template == null) {
            losses.accept(Loss.MISSING_TEMPLATE);
            return;
        }
        while (set.remaining() >= template.leastBytes) {
            DataRecord record = template.read(set);
            if (template.options) {
                options.take(record);
            } else {
                flows.accept(record);
            }
        }
    }

    /** What an exporter has said of itself. */
    private static final class ExporterOptions {
        int samplingRate;
        long bootMillis;

        ExporterOptions(int samplingRate) {
            this.samplingRate = samplingRate;
        }

        void take(DataRecord record) {
            samplingRate = record.samplingRate().orElse(samplingRate);
            bootMillis = record.bootMillis() == 0 ? bootMillis : record.bootMillis();
        }
    }
}
