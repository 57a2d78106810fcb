package org.bulkhead.qosprobe.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.bulkhead.qosprobe.analysis.MeasuredValues;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.SeriesPlot;
import org.bulkhead.runtime.api.SafeText;

/** Runs as tables for a spreadsheet. */
final class CsvReport {
    /** All text is quoted, so that no cell is split where the list separator is a semicolon. */
    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).build();

    /** The byte order mark tells a spreadsheet that this is UTF-8. */
    private final StringBuilder text = new StringBuilder("\ufeff");

    private CsvReport(String header) {
        text.append(header).append(FORMAT.getRecordSeparator());
    }

    /** A row for each figure of each run, or one without a figure for a run that has none. */
    static String figures(List<ProbeRun> runs) {
        CsvReport csv = new CsvReport(
                "run,experiment,port,channel,manufacturer,hardware,firmware,started,verdict,finding,reason,"
                        + "metric,unit,mean,low,high,trials,never");
        for (ProbeRun run : runs) {
            List<Object> common = List.of(
                    Long.valueOf(run.id),
                    run.experiment,
                    run.port,
                    run.channel,
                    run.make.manufacturer,
                    run.make.hardware,
                    run.make.firmware,
                    run.started,
                    run.verdict,
                    run.finding,
                    run.reason);
            if (run.metrics == null || run.metrics.isEmpty()) {
                csv.row(common, new Object[7]);
                continue;
            }
            run.metrics.forEach((name, metric) -> csv.row(
                    common,
                    name,
                    metric.unit,
                    metric.mean.orElse(null),
                    metric.low.orElse(null),
                    metric.high.orElse(null),
                    metric.trials,
                    metric.never));
        }
        return csv.text.toString();
    }

    /** A row for each raw value of each trial. */
    static String series(List<ProbeRun> runs) {
        CsvReport csv = new CsvReport("run,trial,quantity,line,at,atUnit,value,unit");
        for (ProbeRun run : runs) {
            for (int trial = 0; run.trials != null && trial < run.trials.size(); trial++) {
                for (SeriesPlot plot : run.plots) {
                    csv.addSeries(run, trial, plot);
                }
            }
        }
        return csv.text.toString();
    }

    private void addSeries(ProbeRun run, int trial, SeriesPlot plot) {
        run.trials.get(trial).series.get(plot.name).forEach((line, values) -> {
            List<Object> common = List.of(Long.valueOf(run.id), trial + 1, plot.name, line);
            for (int i = 0; i < values.size(); i++) {
                Number at = MeasuredValues.round((i + 1) * run.axis.step).orElseThrow();
                row(common, at, run.axis.unit, values.get(i), plot.unit);
            }
        });
    }

    private void row(List<Object> first, Object... rest) {
        try {
            FORMAT.printRecord(
                    text,
                    Stream.concat(first.stream(), Arrays.stream(rest))
                            .map(CsvReport::cell)
                            .toArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A switch chooses its own description, so an apostrophe keeps text from being run as a formula. */
    private static Object cell(Object value) {
        if (value == null || value instanceof Number) {
            return value;
        }
        return SafeText.printable(value.toString()).replaceFirst("^(?=\\s*[=+@-])", "'");
    }
}
