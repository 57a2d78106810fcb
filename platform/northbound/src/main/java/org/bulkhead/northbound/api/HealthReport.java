package org.bulkhead.northbound.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.DeviceId;

/**
 * How one app is doing: its metrics, its warnings, and what it knows of the switches' tables.
 *
 * <p>A label's values must come from the operator or the code, such as switches or states, and never from traffic.
 */
@RequiredArgsConstructor
public final class HealthReport {
    /** Of one metric. Those beyond are left out, and a warning says so. */
    public static final int MAX_SERIES = 1_000;

    private final String prefix;

    private final List<MetricSnapshot> metrics = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Map<DeviceId, Integer> capacities = new HashMap<>();

    public void gauge(String name, String help, Number value) {
        gauge(name, help, null, Map.of("", value));
    }

    public void gauge(String name, String help, String label, Map<?, ? extends Number> values) {
        GaugeSnapshot.Builder gauge =
                GaugeSnapshot.builder().name(prefix + "_" + name).help(help);
        forEachSeries(
                name,
                label,
                values,
                (labels, value) -> gauge.dataPoint(new GaugeDataPointSnapshot(value.doubleValue(), labels, null)));
        metrics.add(gauge.build());
    }

    /** Its name gets the ending {@code _total}. */
    public void counter(String name, String help, Number value) {
        counter(name, help, null, Map.of("", value));
    }

    public void counter(String name, String help, String label, Map<?, ? extends Number> values) {
        CounterSnapshot.Builder counter =
                CounterSnapshot.builder().name(prefix + "_" + name).help(help);
        forEachSeries(
                name + "_total",
                label,
                values,
                (labels, value) ->
                        counter.dataPoint(new CounterDataPointSnapshot(value.doubleValue(), labels, null, 0)));
        metrics.add(counter.build());
    }

    /** A sentence that says what is wrong and, if that is not obvious, what to do. */
    public void warning(String warning) {
        warnings.add(warning);
    }

    /** How many rules a switch's table holds, as configured or as found. */
    public void tableCapacity(DeviceId device, int rules) {
        capacities.put(device, rules);
    }

    /** In Prometheus's text format, version 0.0.4. */
    public String metrics() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(metrics));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // The writer leaves out a metric that has no series yet, and whoever writes an alert looks for its name.
        return text.toString(UTF_8)
                + metrics.stream()
                        .filter(metric -> metric.getDataPoints().isEmpty())
                        .map(HealthReport::helpLine)
                        .collect(Collectors.joining());
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public Map<DeviceId, Integer> tableCapacities() {
        return Map.copyOf(capacities);
    }

    private void forEachSeries(
            String name, String label, Map<?, ? extends Number> values, BiConsumer<Labels, Number> series) {
        Map<String, Number> sorted = new TreeMap<>();
        values.forEach((key, value) -> sorted.put(key.toString(), value));
        sorted.entrySet().stream()
                .limit(MAX_SERIES)
                .forEach(each ->
                        series.accept(label == null ? Labels.EMPTY : Labels.of(label, each.getKey()), each.getValue()));
        if (sorted.size() > MAX_SERIES) {
            warning(prefix + "_" + name + " shows only " + MAX_SERIES + " of its " + sorted.size() + " series");
        }
    }

    private static String helpLine(MetricSnapshot metric) {
        String name = metric.getMetadata().getName() + (metric instanceof CounterSnapshot ? "_total" : "");
        return "# HELP " + name + " " + metric.getMetadata().getHelp() + "\n";
    }
}
