package org.bulkhead.qosprobe.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bulkhead.qosprobe.analysis.Numbers;
import org.bulkhead.qosprobe.analysis.Quantity;

/** Draws one of a run's plots as SVG: each line's mean, with its interval as a band. */
final class Plot {
    static final Markup STYLE = Markup.style("plot.css");

    private static final double LEFT = 56;
    private static final double RIGHT = 468;
    private static final double TOP = 50;
    private static final double BOTTOM = 222;
    private static final double LEGEND_PITCH = 200;

    private final JsonNode run;
    private final JsonNode plot;
    private final double step;
    private final Scale across;
    private final Scale up;
    private final Markup svg = new Markup();

    private Plot(JsonNode run, JsonNode plot) {
        this.run = run;
        this.plot = plot;
        step = run.at("/axis/step").asDouble();
        across = new Scale(0, step * plot.at("/lines/0/mean").size(), LEFT, RIGHT, false);
        double[] all = Numbers.present(Streams.stream(plot.path("lines"))
                .flatMapToDouble(line -> Arrays.stream(Numbers.read(line.path("mean"))))
                .toArray());
        double most = Arrays.stream(all).max().orElse(0);
        // Up to just above the bottleneck, so that the plots of two switches have the same scale.
        if (plot.path("name").asText().equals(Quantity.THROUGHPUT.toString())) {
            most = Math.max(most, 1.1 * run.at("/settings/bottleneckKbps").asDouble());
        }
        up = new Scale(Math.min(0, Arrays.stream(all).min().orElse(0)), most, BOTTOM, TOP, true);
    }

    /** {@code style} is {@link #STYLE}, or empty inside a page that has it. */
    static Markup draw(JsonNode run, JsonNode plot, Markup style) {
        return new Plot(run, plot).draw(style);
    }

    private Markup draw(Markup style) {
        svg.add(
                "<svg xmlns='http://www.w3.org/2000/svg' class='plot' viewBox='0 0 480 260' role='img' aria-label='{}'>{}",
                plot.path("title"),
                style);
        svg.add("<text class='title' x='0' y='15'>{} ({})</text>", plot.path("title"), plot.path("unit"));
        for (double tick : up.ticks()) {
            svg.add("<path class='grid' d='M{} {}H{}'/>", LEFT, up.place(tick), RIGHT);
            svg.add(
                    "<text x='{}' y='{}' text-anchor='end'>{}</text>",
                    LEFT - 6,
                    up.place(tick) + 4,
                    Numbers.text(tick));
        }
        for (double tick : across.ticks()) {
            svg.add("<text x='{}' y='239' text-anchor='middle'>{}</text>", across.place(tick), Numbers.text(tick));
        }
        svg.add("<text x='{}' y='256' text-anchor='middle'>{}</text>", (LEFT + RIGHT) / 2, run.at("/axis/unit"));
        for (double mark : Numbers.read(run.at("/axis/marks"))) {
            svg.add("<path class='mark' d='M{} {}V{}'/>", across.place(mark), TOP, BOTTOM);
        }
        for (int i = 0; i < plot.path("lines").size(); i++) {
            drawLine(i, plot.path("lines").get(i));
        }
        return svg.add("</svg>");
    }

    private void drawLine(int number, JsonNode line) {
        List<String> band = points(line.path("high"));
        band.addAll(Lists.reverse(points(line.path("low"))));
        double legend = LEFT + number * LEGEND_PITCH;
        svg.add("<g class='line{}'><polygon points='{}'/>", number + 1, String.join(" ", band))
                .add("<polyline points='{}'/>", String.join(" ", points(line.path("mean"))))
                .add("<polyline points='{},33 {},33'/>", legend, legend + 20)
                .add("<text x='{}' y='37'>{}</text></g>", legend + 26, line.path("name"));
    }

    private List<String> points(JsonNode series) {
        double[] values = Numbers.read(series);
        return IntStream.range(0, values.length)
                .filter(i -> !Double.isNaN(values[i]))
                .mapToObj(i -> new Markup()
                        .add("{},{}", across.place((i + 1) * step), up.place(values[i]))
                        .toString())
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Places values along a side of the plot, and picks round ones to label. */
    private static final class Scale {
        private static final int MOST_TICKS = 6;

        private final double tick;
        private final double least;
        private final double most;
        private final double from;
        private final double to;

        Scale(double least, double most, double from, double to, boolean endsOnTick) {
            double span = Math.max(most - least, 1);
            double power = Math.pow(10, Math.floor(Math.log10(span / MOST_TICKS)));
            tick = DoubleStream.of(1, 2, 5, 10)
                    .map(factor -> factor * power)
                    .filter(size -> span / size <= MOST_TICKS)
                    .findFirst()
                    .orElse(span);
            this.least = tick * Math.floor(least / tick);
            this.most = endsOnTick ? tick * Math.ceil((least + span) / tick) : least + span;
            this.from = from;
            this.to = to;
        }

        double place(double value) {
            return from + (to - from) * (Math.max(least, Math.min(most, value)) - least) / (most - least);
        }

        double[] ticks() {
            return IntStream.rangeClosed(0, (int) ((most - least) / tick + 1e-9))
                    .mapToDouble(i -> least + i * tick)
                    .toArray();
        }
    }
}
