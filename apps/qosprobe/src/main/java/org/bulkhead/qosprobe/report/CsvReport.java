package org.bulkhead.qosprobe.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.qosprobe.analysis.MeasuredValues;
import org.bulkhead.runtime.api.SafeText;

/** Runs as tables for a spreadsheet. */
final class CsvReport {
    /** The byte order mark tells a spreadsheet that this is UTF-8. */
    private final StringBuilder text = new StringBuilder("\ufeff");

    private CsvReport(String... titles) {
        text.append(String.join(",", titles)).append("\r\n");
    }

    /** A row for each figure of each run, or one without a figure for a run that has none. */
    static String figures(List<JsonNode> runs) {
        CsvReport csv = new CsvReport(
                "run,experiment,port,channel,manufacturer,hardware,firmware,started,verdict,finding,reason",
                "metric,unit,mean,low,high,trials,never");
        for (JsonNode run : runs) {
            List<String> names = Lists.newArrayList(run.path("metrics").fieldNames());
            for (String name : names.isEmpty() ? List.of("") : names) {
                csv.row(Stream.of(
                                fields(run, "id", "experiment", "port", "channel"),
                                fields(run.path("make"), "manufacturer", "hardware", "firmware"),
                                fields(run, "started", "verdict", "finding", "reason"),
                                Stream.of(name),
                                fields(
                                        run.path("metrics").path(name),
                                        "unit",
                                        "mean",
                                        "low",
                                        "high",
                                        "trials",
                                        "never"))
                        .flatMap(cells -> cells));
            }
        }
        return csv.text.toString();
    }

    /** A row for each raw value of each trial. */
    static String series(List<JsonNode> runs) {
        CsvReport csv = new CsvReport("run,trial,quantity,line,at,atUnit,value,unit");
        for (JsonNode run : runs) {
            for (int trial = 0; trial < run.path("trials").size(); trial++) {
                for (JsonNode plot : run.path("plots")) {
                    csv.addSeries(run, trial, plot);
                }
            }
        }
        return csv.text.toString();
    }

    private void addSeries(JsonNode run, int trial, JsonNode plot) {
        JsonNode lines = run.path("trials")
                .path(trial)
                .path("series")
                .path(plot.path("name").asText());
        lines.fields().forEachRemaining(line -> {
            for (int i = 0; i < line.getValue().size(); i++) {
                JsonNode at = MeasuredValues.json((i + 1) * run.at("/axis/step").asDouble());
                row(Stream.of(
                        run.path("id"),
                        trial + 1,
                        plot.path("name"),
                        line.getKey(),
                        at,
                        run.at("/axis/unit"),
                        line.getValue().get(i),
                        plot.path("unit")));
            }
        });
    }

    private static Stream<JsonNode> fields(JsonNode object, String... names) {
        return Arrays.stream(names).map(object::path);
    }

    private void row(Stream<?> cells) {
        text.append(cells.map(CsvReport::cell).collect(Collectors.joining(","))).append("\r\n");
    }

    private static String cell(Object value) {
        if (value instanceof JsonNode && ((JsonNode) value).isNumber()) {
            return value.toString();
        }
        String text = SafeText.printable(value instanceof JsonNode ? ((JsonNode) value).asText("") : value.toString());
        // A switch chooses its own description, which must not become a formula.
        String safe = text.matches("\\s*[=+@-].*") ? "'" + text : text;
        return safe.matches(".*[\",;].*") ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
    }
}
