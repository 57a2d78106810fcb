package org.bulkhead.qosprobe.report;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.Markup;
import org.bulkhead.northbound.api.SvgChart;
import org.bulkhead.qosprobe.api.Experiment;
import org.bulkhead.qosprobe.api.MetricSummary;
import org.bulkhead.qosprobe.api.ProbeProfile;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.runtime.api.Json;

/** One page with the switches side by side, and then each run. It has no script and refers to no other file. */
final class HtmlReport {
    private final Markup page = new Markup();

    private HtmlReport() {}

    static String of(List<ProbeProfile> profiles, List<ProbeRun> runs, long now) {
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

    private void compare(List<ProbeProfile> profiles) {
        if (profiles.isEmpty()) {
            page.add("<p>No switch has a profile.</p>");
            return;
        }
        page.add("<div class='wide'><table>");
        row("Switch", profiles, one -> new Markup().add("<strong>{}</strong>", one.name));
        row("Make", profiles, one -> new Markup().add("{} {}", one.make.manufacturer, one.make.hardware));
        row("Firmware", profiles, one -> new Markup().add("{}", one.make.firmware));
        row("Fitness", profiles, one -> new Markup().add("{} {}", badge(one.fitness), one.reason));
        row("Queue selected by", profiles, one -> new Markup().add("{}", one.queueSelection.orElse("")));
        for (Experiment experiment : Experiment.values()) {
            if (profiles.stream()
                    .anyMatch(one -> results(one, experiment).findAny().isPresent())) {
                row(experiment.toString(), profiles, one -> {
                    Markup cell = new Markup();
                    results(one, experiment).forEach(run -> cell.add("<p>{} {}</p>", badge(run.verdict), run.reason));
                    return cell;
                });
            }
        }
        page.add("</table></div>");
    }

    private void row(String title, List<ProbeProfile> profiles, Function<ProbeProfile, Markup> cell) {
        page.add("<tr><th scope='row'>{}</th>", title);
        profiles.forEach(profile -> page.add("<td>{}</td>", cell.apply(profile)));
        page.add("</tr>");
    }

    private void describe(ProbeRun run) {
        page.add("<section><h2>Run {}: {} on {}</h2>", run.id, run.experiment, run.port)
                .add("<p>{} {}</p>", badge(run.verdict), run.reason)
                .add("<p class='muted'>From {} to {}, started {}, ", run.source, run.sink, run.started)
                .add("control channel {}.", run.channel);
        run.settings.forEach(
                (name, value) -> page.add(" {}={}", name, value.toString().replace(" ", "")));
        page.add("</p>");
        // A run that a crash interrupted has no measurements.
        if (run.metrics != null) {
            run.discarded.forEach(reason -> page.add("<p class='muted'>Repeated: {}</p>", reason));
            page.add("<div class='plots'>");
            run.plots.forEach(plot -> page.add("{}", RunChart.of(run, plot).inline()));
            page.add("</div><table>");
            for (MetricSummary metric : run.metrics.values()) {
                page.add("<tr><th scope='row'>{}</th><td>{}</td></tr>", metric.label, MetricFormat.describe(metric));
            }
            page.add("</table>");
        }
        page.add("</section>");
    }

    private static Stream<ProbeRun> results(ProbeProfile profile, Experiment experiment) {
        return profile.results.stream().filter(run -> run.experiment == experiment);
    }

    private static Markup badge(String word) {
        return new Markup().add("<span class='badge {}'>{}</span>", word, word);
    }
}
