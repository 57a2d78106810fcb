package org.bulkhead.qosprobe.report;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.qosprobe.api.ProbeProfile;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.QosprobeService;
import org.bulkhead.qosprobe.api.SeriesPlot;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;

/** Results as a file. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class ReportFile {
    private static final int MAX_RUNS = 500;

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

    /** What to export. */
    public static final class Options {
        public Format format = Format.JSON;
        /** Ids with commas between them. Without them, the export has the runs that the profiles refer to. */
        public String runs;
    }

    /** The chosen runs with the profiles of their switches. */
    public static ReportFile export(QosprobeService service, Options options) {
        List<ProbeProfile> profiles = new ArrayList<>(service.profiles());
        List<String> ids = options.runs != null
                ? Splitter.on(',').trimResults().splitToList(options.runs)
                : profiles.stream()
                        .flatMap(profile ->
                                profile.results.stream().map(run -> run.id).sorted(Comparator.comparing(Long::valueOf)))
                        .collect(Collectors.toList());
        if (ids.size() > MAX_RUNS) {
            throw ApiException.invalid("runs", "name at most " + MAX_RUNS + " of the " + ids.size());
        }
        List<ProbeRun> runs =
                ids.stream().distinct().map(id -> endedRun(service, id)).collect(Collectors.toList());
        profiles.removeIf(profile -> runs.stream().noneMatch(run -> run.device.equals(profile.device)));
        return of(options.format, profiles, runs, System.currentTimeMillis());
    }

    /** The runs must have their series. */
    public static ReportFile of(Format format, List<ProbeProfile> profiles, List<ProbeRun> runs, long now) {
        switch (format) {
            case CSV:
                return new ReportFile("qosprobe.csv", "text/csv", CsvReport.figures(runs));
            case SERIES:
                return new ReportFile("qosprobe-series.csv", "text/csv", CsvReport.series(runs));
            case HTML:
                return new ReportFile("qosprobe.html", "text/html", HtmlReport.of(profiles, runs, now));
            default:
                String json = Json.tree(ImmutableMap.of("profiles", profiles, "runs", runs))
                        .toString();
                return new ReportFile("qosprobe.json", "application/json", json);
        }
    }

    public static ReportFile plot(QosprobeService service, String id, String name) {
        ProbeRun run = endedRun(service, id);
        SeriesPlot plot = Stream.ofNullable(run.plots)
                .flatMap(List::stream)
                .filter(one -> one.name.equals(name))
                .findAny()
                .orElseThrow(
                        () -> ApiException.notFound("plot: run " + run.id + " has no plot " + SafeText.quoted(name)));
        return new ReportFile(
                "run-" + run.id + "-" + name + ".svg",
                "image/svg+xml",
                RunChart.of(run, plot).document());
    }

    private static ProbeRun endedRun(QosprobeService service, String id) {
        return service.findRun(id)
                .filter(ProbeRun::hasEnded)
                .orElseThrow(() -> ApiException.notFound("runs: no run " + SafeText.quoted(id) + " has ended"));
    }
}
