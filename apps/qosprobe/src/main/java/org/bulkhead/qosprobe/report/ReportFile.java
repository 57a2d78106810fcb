package org.bulkhead.qosprobe.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Locale;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;
import org.bulkhead.runtime.api.SafeText;

/** Results as a file. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class ReportFile {
    public final String fileName;
    public final String mediaType;
    public final String text;

    /** The kinds of file. */
    public enum Format {
        JSON,
        /** The figures, as CSV. */
        CSV,
        /** The raw series, as CSV. */
        SERIES,
        HTML;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The runs must have their series. */
    public static ReportFile of(Format format, List<JsonNode> profiles, List<JsonNode> runs, long now) {
        switch (format) {
            case CSV:
                return new ReportFile("qosprobe.csv", "text/csv", CsvReport.figures(runs));
            case SERIES:
                return new ReportFile("qosprobe-series.csv", "text/csv", CsvReport.series(runs));
            case HTML:
                return new ReportFile("qosprobe.html", "text/html", HtmlReport.of(profiles, runs, now));
            default:
                ObjectNode all = Json.object();
                all.putArray("profiles").addAll(profiles);
                all.putArray("runs").addAll(runs);
                return new ReportFile("qosprobe.json", "application/json", all.toString());
        }
    }

    public static ReportFile plot(JsonNode run, String name) {
        JsonNode plot = Streams.stream(run.path("plots"))
                .filter(one -> one.path("name").asText().equals(name))
                .findAny()
                .orElseThrow(() -> Problem.notFound(
                        "plot: run " + run.path("id").asText() + " has no plot " + SafeText.quoted(name)));
        return new ReportFile(
                "run-" + run.path("id").asText() + "-" + name + ".svg",
                "image/svg+xml",
                RunChart.chart(run, plot).document());
    }
}
