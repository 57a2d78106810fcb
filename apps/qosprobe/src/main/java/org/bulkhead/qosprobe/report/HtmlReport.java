package org.bulkhead.qosprobe.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.Markup;
import org.bulkhead.northbound.api.SvgChart;
import org.bulkhead.qosprobe.plan.Experiment;
import org.bulkhead.runtime.api.Json;

/** One page with the switches side by side, and then each run. It has no script and refers to no other file. */
final class HtmlReport {
    private final Markup page = new Markup();

    private HtmlReport() {}

    static String of(List<JsonNode> profiles, List<JsonNode> runs, long now) {
        HtmlReport report = new HtmlReport();
        report.page
                .add("<!doctype html><html lang='en'><head><meta charset='utf-8'>")
                .add("<meta name='viewport' content='width=device-width, initial-scale=1'>")
                .add(
                        "<title>Switch fitness</title>{}{}</head>",
                        Markup.style(HtmlReport.class, "report.css"),
                        SvgChart.STYLE)
                .add(
                        "<body><h1>Switch fitness</h1><p class='muted'>Measured by Bulkhead qosprobe, as of {}. ",
                        Json.time(now))
                .add("Rates count Ethernet frames. Figures are means, with their 95% confidence intervals.</p>");
        report.compare(profiles);
        runs.forEach(report::describe);
        return report.page.add("</body></html>\n").toString();
    }

    private void compare(List<JsonNode> profiles) {
        if (profiles.isEmpty()) {
            page.add("<p>No switch has a profile.</p>");
            return;
        }
        page.add("<div class='wide'><table>");
        row("Switch", profiles, one -> new Markup().add("<strong>{}</strong>", one.path("name")));
        row("Make", profiles, one -> new Markup().add("{} {}", one.at("/make/manufacturer"), one.at("/make/hardware")));
        row("Firmware", profiles, one -> new Markup().add("{}", one.at("/make/firmware")));
        row("Fitness", profiles, one -> new Markup().add("{} {}", badge(one.path("fitness")), one.path("reason")));
        row("Queue selected by", profiles, one -> new Markup().add("{}", one.path("queueSelection")));
        for (Experiment experiment : Experiment.values()) {
            if (profiles.stream()
                    .anyMatch(one -> results(one, experiment).findAny().isPresent())) {
                row(experiment.toString(), profiles, one -> {
                    Markup cell = new Markup();
                    results(one, experiment)
                            .forEach(run -> cell.add("<p>{} {}</p>", badge(run.path("verdict")), run.path("reason")));
                    return cell;
                });
            }
        }
        page.add("</table></div>");
    }

    private void row(String title, List<JsonNode> profiles, Function<JsonNode, Markup> cell) {
        page.add("<tr><th scope='row'>{}</th>", title);
        profiles.forEach(profile -> page.add("<td>{}</td>", cell.apply(profile)));
        page.add("</tr>");
    }

    private void describe(JsonNode run) {
        page.add("<section><h2>Run {}: {} on {}</h2>", run.path("id"), run.path("experiment"), run.path("port"))
                .add("<p>{} {}</p>", badge(run.path("verdict")), run.path("reason"))
                .add(
                        "<p class='muted'>From {} to {}, started {}, control channel {}.",
                        run.path("source"),
                        run.path("sink"),
                        run.path("started"),
                        run.path("channel"));
        run.path("settings")
                .fields()
                .forEachRemaining(setting ->
                        page.add(" {}={}", setting.getKey(), setting.getValue().toString()));
        page.add("</p>");
        run.path("discarded").forEach(reason -> page.add("<p class='muted'>Repeated: {}</p>", reason));
        page.add("<div class='plots'>");
        run.path("plots").forEach(plot -> page.add("{}", RunChart.chart(run, plot).inline()));
        page.add("</div><table>");
        for (JsonNode metric : run.path("metrics")) {
            page.add("<tr><th scope='row'>{}</th><td>{}</td></tr>", metric.path("label"), MetricFormat.describe(metric));
        }
        page.add("</table></section>");
    }

    private static Stream<JsonNode> results(JsonNode profile, Experiment experiment) {
        return Streams.stream(profile.path("results"))
                .filter(run -> run.path("experiment").asText().equals(experiment.toString()));
    }

    private static Markup badge(JsonNode word) {
        return new Markup().add("<span class='badge {}'>{}</span>", word, word);
    }
}
