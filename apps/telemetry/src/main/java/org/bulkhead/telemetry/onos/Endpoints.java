package org.bulkhead.telemetry.onos;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.UdpListener;
import org.bulkhead.telemetry.api.TelemetrySettings;
import org.bulkhead.telemetry.api.TelemetryStatus.Loss;
import org.bulkhead.telemetry.collect.DatagramDecoder;
import org.bulkhead.telemetry.export.FlowExport;
import org.bulkhead.telemetry.export.IpfixExport;
import org.bulkhead.telemetry.export.KafkaExport;
import org.onlab.packet.IpAddress;

/** The collectors and the exports that the settings ask for. One that is unchanged goes on, with its templates. */
@RequiredArgsConstructor
final class Endpoints implements AutoCloseable {
    private static final int BUFFER_BYTES = 16 << 20;

    private final FlowPipeline pipeline;
    /** By their settings. */
    private final Map<Object, AutoCloseable> open = new HashMap<>();

    private final Map<Object, FlowExport> exports = new ConcurrentHashMap<>();
    private volatile List<String> failures = List.of();

    /** Returns why some did not open. Calling it again tries those again. */
    synchronized List<String> apply(TelemetrySettings settings) {
        Set<Object> wanted = Stream.of(
                        settings.collectors.stream(), settings.ipfix.stream(), Stream.ofNullable(settings.kafka))
                .<Object>flatMap(each -> each)
                .collect(Collectors.toSet());
        Set.copyOf(Sets.difference(open.keySet(), wanted)).forEach(gone -> Lifecycle.quietly(open.remove(gone)));
        List<String> causes = new ArrayList<>();
        for (Object each : Set.copyOf(Sets.difference(wanted, open.keySet()))) {
            try {
                open.put(each, open(each));
            } catch (IOException e) {
                causes.add(e.getMessage());
            }
        }
        failures = causes;
        return causes;
    }

    Stream<String> warnings() {
        return Stream.concat(failures.stream(), exports.values().stream().flatMap(export -> export.failure().stream()));
    }

    @Override
    public void close() {
        apply(new TelemetrySettings());
    }

    private AutoCloseable open(Object settings) throws IOException {
        if (settings instanceof TelemetrySettings.CollectorSettings) {
            return collect((TelemetrySettings.CollectorSettings) settings);
        }
        IntConsumer lost = count -> pipeline.lose(Loss.EXPORT, count);
        FlowExport export = settings instanceof TelemetrySettings.IpfixTarget
                ? new IpfixExport((TelemetrySettings.IpfixTarget) settings, lost)
                : new KafkaExport((TelemetrySettings.KafkaTarget) settings, lost);
        exports.put(settings, export);
        Lifecycle parts = new Lifecycle();
        parts.own(() -> exports.remove(settings).close());
        parts.own(pipeline.subscribe("export", export));
        return parts;
    }

    private UdpListener collect(TelemetrySettings.CollectorSettings settings) throws IOException {
        DatagramDecoder decoder = new DatagramDecoder(settings, cause -> pipeline.lose(cause, 1));
        UdpListener listener;
        try {
            listener = new UdpListener(settings.port, BUFFER_BYTES);
        } catch (SocketException e) {
            throw new IOException("cannot listen on UDP port " + settings.port + ": " + e.getMessage(), e);
        }
        return listener.start("telemetry", UdpListener.ANY_LENGTH, (from, bytes) -> {
            try {
                pipeline.observe(decoder.decode(
                        IpAddress.valueOf(from.getAddress()),
                        from.getPort(),
                        ByteBuffer.wrap(bytes),
                        System.currentTimeMillis()));
            } catch (RuntimeException e) {
                pipeline.lose(Loss.MALFORMED, 1);
                throw e;
            }
        });
    }
}
