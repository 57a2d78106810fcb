package org.bulkhead.analyser.fwoffload;

import static org.bulkhead.analyser.fwoffload.ReplayFigures.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.html.HtmlEscapers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.bulkhead.runtime.api.Problem;
import org.bulkhead.runtime.api.SafeText;

/** A sweep as one HTML file, which has no script and loads nothing. */
final class SweepPage {
    private final StringBuilder html = new StringBuilder();
    private final JsonNode report;
    private final JsonNode sweep;
    private final String trace;

    SweepPage(JsonNode report, String trace) {
        this.report = report;
        this.trace = trace;
        sweep = report.get("sweep");
    }

    /** Refuses before the replay, which may be long. */
    static void checkPlace(Path page, Path trace) {
        Path folder = page.toAbsolutePath().getParent();
        if (Files.isDirectory(page) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw Problem.invalid("--report", page + " is not a file in a folder that can be written");
        }
        try {
            if (Files.exists(page) && Files.exists(trace) && Files.isSameFile(page, trace)) {
                throw Problem.invalid("--report", "that is the trace itself");
            }
        } catch (IOException e) {
            throw Problem.invalid("--report", e.getMessage());
        }
    }

    void write(Path file) {
        try {
            String style =
                    Resources.toString(Resources.getResource(SweepPage.class, "page.css"), StandardCharsets.UTF_8);
            html.append("<!doctype html>\n<html lang='en'><head><meta charset='utf-8'>")
                    .append("<meta name='viewport' content='width=device-width, initial-scale=1'>");
            element("title", "Offloading " + trace);
            html.append("<style>").append(style).append("</style></head><body>");
            introduction();
            charts();
            tables();
            Files.writeString(file, html.append("</body></html>\n"));
        } catch (IOException e) {
            throw Problem.invalid("--report", "cannot write " + e.getMessage());
        }
    }

    private void introduction() {
        JsonNode timing = report.get("timing");
        element("h1", "Offloading " + trace);
        element(
                "p",
                format(
                        "%s. A bypass takes two rules, and %s ms to install. Firewalls count at least every %s ms, and one packet"
                                + " in %s is sampled. The ideal table always holds the fastest connections.",
                        ReplayFigures.summary(report),
                        timing.get("installMillis"),
                        timing.get("countMillis"),
                        timing.get("sampling")));
        if (report.get("estimated").asBoolean()) {
            element("p", ReplayFigures.ESTIMATED);
        }
        report.get("warnings").forEach(warning -> element("p", "Warning: " + warning.asText()));
    }

    private void charts() {
        html.append("<ul class='legend'>");
        for (String name : sweep.get(0).findValuesAsText("name")) {
            html.append(format("<li class='%s'>%<s</li>", name));
        }
        html.append("</ul><div class='cards'>");
        chart("Bytes that bypass the firewall", "offloadedByteShare");
        chart("Flows that are given a bypass", "offloadedFlowShare");
        chart("Rules in use, on average", "meanOccupancy");
        html.append("</div>");
    }

    private void chart(String title, String field) {
        html.append("<section>");
        element("h2", title);
        html.append(new SweepChart(sweep, field).toSvg(title)).append("</section>\n");
    }

    private void tables() {
        html.append("<div class='cards'>");
        for (JsonNode point : sweep) {
            html.append("<section>");
            element("h2", format("A table of %,d rules", point.get("table").asInt()));
            html.append("<table><tr>");
            ReplayFigures.COLUMNS.forEach(column -> element("th", column));
            for (JsonNode policy : point.get("policies")) {
                html.append("</tr><tr>");
                ReplayFigures.row(policy).forEach(cell -> element("td", cell.asText()));
            }
            html.append("</tr></table></section>\n");
        }
        html.append("</div>");
    }

    private void element(String tag, String text) {
        html.append(format("<%s>%s</%1$s>", tag, HtmlEscapers.htmlEscaper().escape(SafeText.printable(text))));
    }
}
