package org.bulkhead.analyser.fwoffload;

import static org.bulkhead.analyser.fwoffload.OffloadReport.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import lombok.RequiredArgsConstructor;
import org.bulkhead.analyser.fwoffload.OffloadReport.PolicyResult;
import org.bulkhead.analyser.fwoffload.OffloadReport.TableResult;
import org.bulkhead.northbound.api.ChartAxis;
import org.bulkhead.northbound.api.Markup;
import org.bulkhead.northbound.api.SvgChart;
import org.bulkhead.northbound.api.SvgChart.Color;
import org.bulkhead.northbound.api.SvgChart.Stroke;
import org.bulkhead.runtime.api.ApiException;

/** A sweep as one HTML file, which has no script and loads nothing. */
@RequiredArgsConstructor
final class SweepPage {
    private static final Map<String, Color> COLORS = Map.of(
            "duration",
            Color.AMBER,
            "bytes",
            Color.SKY,
            "baseline",
            Color.GREEN,
            "sample-plus",
            Color.PINK,
            "first-packet",
            Color.ORANGE,
            "coupon",
            Color.BAD,
            "adaptive",
            Color.BLUE,
            "ideal",
            Color.MUTED);
    private static final Map<String, Stroke> STROKES = Map.of("adaptive", Stroke.BOLD, "ideal", Stroke.DASHED);

    private final Markup html = new Markup();
    private final OffloadReport report;
    private final String trace;

    /** Refuses before the replay, which may be long. */
    static void checkPlace(Path page, Path trace) {
        Path folder = page.toAbsolutePath().getParent();
        if (Files.isDirectory(page) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw ApiException.invalid("--report", page + " is not a file in a folder that can be written");
        }
        try {
            if (Files.exists(page) && Files.exists(trace) && Files.isSameFile(page, trace)) {
                throw ApiException.invalid("--report", "that is the trace itself");
            }
        } catch (IOException e) {
            throw ApiException.invalid("--report", e.getMessage());
        }
    }

    void write(Path file) {
        html.add("<!doctype html>\n<html lang='en'><head><meta charset='utf-8'>")
                .add(
                        "<meta name='viewport' content='width=device-width, initial-scale=1'><title>Offloading {}</title>",
                        trace)
                .add("{}{}</head><body>", Markup.style(SweepPage.class, "page.css"), SvgChart.STYLE);
        introduction();
        charts();
        tables();
        try {
            Files.writeString(file, html.add("</body></html>\n").toString());
        } catch (IOException e) {
            throw ApiException.invalid("--report", "cannot write " + e.getMessage());
        }
    }

    private void introduction() {
        html.add("<h1>Offloading {}</h1><p>{}. ", trace, report.summary())
                .add("A bypass takes two rules, and {} ms to install. ", report.timing.installMillis)
                .add("Firewalls count at least every {} ms, ", report.timing.countMillis)
                .add("and one packet in {} is sampled. ", report.timing.sampling)
                .add("The ideal table always holds the fastest connections.</p>");
        if (report.estimated) {
            html.add("<p>{}</p>", OffloadReport.ESTIMATED);
        }
        report.warnings.forEach(warning -> html.add("<p>Warning: {}</p>", warning));
    }

    private void charts() {
        double mostRules = report.sweep.stream()
                .flatMap(result -> result.policies.stream())
                .mapToDouble(policy -> policy.meanOccupancy)
                .max()
                .orElse(0);
        html.add("<div class='cards'>");
        chart("Bytes that bypass the firewall", policy -> 100 * policy.offloadedByteShare, 100, "%");
        chart("Flows that are given a bypass", policy -> 100 * policy.offloadedFlowShare, 100, "%");
        chart("Rules in use, on average", policy -> policy.meanOccupancy, mostRules, "");
        html.add("</div>");
    }

    /** One curve for each policy, over the table sizes. */
    private void chart(String title, ToDoubleFunction<PolicyResult> figure, double top, String unit) {
        DoubleFunction<String> label = value -> ChartAxis.number(value) + unit;
        double[] sizes =
                report.sweep.stream().mapToDouble(result -> result.table).toArray();
        SvgChart chart = new SvgChart(
                title,
                440,
                360,
                ChartAxis.logarithmic(sizes).label("Table size, in rules"),
                ChartAxis.rounded(0, top).format(label));
        for (PolicyResult policy : report.sweep.get(0).policies) {
            int column = report.sweep.get(0).policies.indexOf(policy);
            double[] values = report.sweep.stream()
                    .map(result -> result.policies.get(column))
                    .mapToDouble(figure)
                    .toArray();
            Color color = COLORS.getOrDefault(policy.name, Color.ACCENT);
            chart.line(policy.name, color, STROKES.getOrDefault(policy.name, Stroke.SOLID), sizes, values);
            for (int i = 0; i < sizes.length; i++) {
                chart.dot(
                        color,
                        sizes[i],
                        values[i],
                        format("%s, %.0f rules: %s", policy.name, sizes[i], label.apply(values[i])));
            }
        }
        html.add("<section><h2>{}</h2>{}</section>\n", title, chart.inline());
    }

    private void tables() {
        html.add("<div class='cards'>");
        for (TableResult result : report.sweep) {
            html.add("<section><h2>{}</h2><table><tr>", format("A table of %,d rules", result.table));
            OffloadReport.COLUMNS.forEach(column -> html.add("<th>{}</th>", column));
            for (PolicyResult policy : result.policies) {
                html.add("</tr><tr>");
                policy.row().values().forEach(cell -> html.add("<td>{}</td>", cell));
            }
            html.add("</tr></table></section>\n");
        }
        html.add("</div>");
    }
}
