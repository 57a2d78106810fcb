package org.bulkhead.common.monitor;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.onosproject.net.DeviceId;

/**
 * How one app is doing: its metrics, its warnings, and what it knows of the switches' tables.
 *
 * <p>A label's values must come from the operator or the code, such as switches or states, and never from traffic.
 */
public final class Report {
    /** Of one metric. Those beyond are left out, and a warning says so. */
    public static final int MAX_SERIES = 1_000;

    private final String prefix;
    private final StringBuilder text = new StringBuilder();
    private final List<String> warnings = new ArrayList<>();
    private final Map<DeviceId, Integer> capacities = new HashMap<>();

    public Report(String prefix) {
        this.prefix = prefix;
    }

    public void gauge(String name, String help, Number value) {
        line(describe(name, "gauge", help), value);
    }

    public void gauge(String name, String help, String label, Map<?, ? extends Number> values) {
        lines(describe(name, "gauge", help), label, values);
    }

    /** Its name gets the ending {@code _total}. */
    public void counter(String name, String help, Number value) {
        line(describe(name + "_total", "counter", help), value);
    }

    public void counter(String name, String help, String label, Map<?, ? extends Number> values) {
        lines(describe(name + "_total", "counter", help), label, values);
    }

    /** A sentence that says what is wrong and, if that is not obvious, what to do. */
    public void warning(String warning) {
        warnings.add(warning);
    }

    /** Takes the {@code warnings} of an app's status. */
    public void warningsOf(JsonNode status) {
        status.path("warnings").forEach(warning -> warning(warning.asText()));
    }

    /** How many rules a switch's table holds, as configured or as found. */
    public void tableCapacity(DeviceId device, int rules) {
        capacities.put(device, rules);
    }

    /** One value for each row of a list, under the row's field {@code key}. */
    public static Map<String, Number> byRow(JsonNode rows, String key, Function<JsonNode, Number> value) {
        Map<String, Number> values = new HashMap<>();
        rows.forEach(row -> values.put(row.required(key).asText(), value.apply(row)));
        return values;
    }

    /** In Prometheus's text format, version 0.0.4. */
    public String metrics() {
        return text.toString();
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public Map<DeviceId, Integer> tableCapacities() {
        return Map.copyOf(capacities);
    }

    private String describe(String name, String type, String help) {
        String metric = prefix + "_" + name;
        text.append(String.format("# HELP %s %s\n# TYPE %s %s\n", metric, help, metric, type));
        return metric;
    }

    private void lines(String metric, String label, Map<?, ? extends Number> values) {
        Map<String, Number> sorted = new TreeMap<>();
        values.forEach((key, value) -> sorted.put(key.toString(), value));
        sorted.entrySet().stream()
                .limit(MAX_SERIES)
                .forEach(each -> line(metric + "{" + label + "=\"" + escape(each.getKey()) + "\"}", each.getValue()));
        if (sorted.size() > MAX_SERIES) {
            warning(metric + " shows only " + MAX_SERIES + " of its " + sorted.size() + " series");
        }
    }

    private void line(String series, Number value) {
        text.append(series).append(' ').append(value.toString()).append('\n');
    }

    private static String escape(String value) {
        return value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    }
}
