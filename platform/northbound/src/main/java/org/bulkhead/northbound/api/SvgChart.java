package org.bulkhead.northbound.api;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;

/**
 * Draws lines and stacked bars as SVG, for a light and a dark theme. Names, labels and tooltips are escaped, so they
 * may come from users. A value outside of an axis is drawn at its end.
 */
@RequiredArgsConstructor
public final class SvgChart {
    /** For a page that holds charts from {@link #inline}. */
    public static final Markup STYLE = Markup.style(SvgChart.class, "chart.css");

    private static final double CHARACTER_WIDTH = 8;
    private static final double ROW_HEIGHT = 20;
    private static final double MARGIN = 12;

    /** The colours of chart.css. GOOD, WARN and BAD are those of the console's badges. */
    public enum Color {
        ACCENT,
        ORANGE,
        BLUE,
        SKY,
        GREEN,
        AMBER,
        PINK,
        MUTED,
        GOOD,
        WARN,
        BAD
    }

    /** How a line is drawn, so that colour alone need not tell two lines apart. */
    public enum Stroke {
        SOLID,
        DASHED,
        BOLD
    }

    private final String title;
    private final int width;
    private final int height;
    private final ChartAxis x;
    private final ChartAxis y;
    /** Each name, with its CSS classes. */
    private final Map<String, String> legend = new LinkedHashMap<>();
    /** Drawn last, when the legend's height and so the plot area are known. */
    private final List<Consumer<Markup>> shapes = new ArrayList<>();

    private String heading = "";
    private double left;
    private double top;
    private double bottom;

    /** Text above the chart. The title is only for screen readers. */
    public SvgChart heading(String text) {
        heading = text;
        return this;
    }

    /** Explains a colour of bars. Lines add their own entries. */
    public SvgChart legend(String name, Color color) {
        legend.put(name, css(color) + " bold");
        return this;
    }

    /** A line through the points whose value is not NaN. */
    public SvgChart line(String name, Color color, Stroke stroke, double[] xs, double[] ys) {
        String classes = css(color) + " " + css(stroke);
        legend.put(name, classes);
        return add(svg -> svg.add(
                "<g class='{}'><polyline class='line' points='{}'/></g>", classes, String.join(" ", points(xs, ys))));
    }

    /** A shaded area, such as a confidence interval. */
    public SvgChart band(Color color, double[] xs, double[] low, double[] high) {
        return add(svg -> svg.add(
                "<polygon class='{}' points='{} {}'/>",
                css(color),
                String.join(" ", points(xs, high)),
                String.join(" ", Lists.reverse(points(xs, low)))));
    }

    public SvgChart dot(Color color, double at, double value, String tooltip) {
        return add(svg -> svg.add(
                "<circle class='{}' cx='{}' cy='{}' r='3'><title>{}</title></circle>",
                css(color),
                across(at),
                up(value),
                tooltip));
    }

    /** A bar from {@code at} to {@code at + 1}. To stack bars, start one where the other ends. */
    public SvgChart bar(Color color, double at, double from, double to, String tooltip) {
        return add(svg -> svg.add(
                "<rect class='{}' x='{}' y='{}' width='{}' height='{}'><title>{}</title></rect>",
                css(color),
                across(at),
                up(to),
                Math.max(across(at + 1) - across(at) - 1, 1),
                up(from) - up(to),
                tooltip));
    }

    /** A dashed vertical line. */
    public SvgChart marker(double at) {
        return add(svg -> svg.add("<path class='marker muted' d='M{} {}V{}'/>", across(at), top, bottom));
    }

    /** A dashed horizontal line with a label. */
    public SvgChart threshold(Color color, double value, String label) {
        return add(svg -> svg.add(
                        "<g class='{}'><path class='marker' d='M{} {}H{}'/>",
                        css(color),
                        left,
                        up(value),
                        width - MARGIN)
                .add("<text class='threshold' x='{}' y='{}'>{}</text></g>", left + 4, up(value) - 4, label));
    }

    /** A file of its own, with the style sheet in it. */
    public String document() {
        return draw(STYLE).toString();
    }

    /** For a page that has the style sheet: a report with {@link #STYLE}, or the console. */
    public Markup inline() {
        return draw(new Markup());
    }

    private SvgChart add(Consumer<Markup> shape) {
        shapes.add(shape);
        return this;
    }

    private Markup draw(Markup style) {
        Markup svg = new Markup()
                .add(
                        "<svg xmlns='http://www.w3.org/2000/svg' class='chart' viewBox='0 0 {} {}' role='img' aria-label='{}'>{}",
                        width,
                        height,
                        title,
                        style);
        int longestLabel = Arrays.stream(y.ticks)
                .mapToInt(tick -> y.format.apply(tick).length())
                .max()
                .orElse(0);
        // At least six characters wide, so that charts side by side line up.
        left = CHARACTER_WIDTH * (Math.max(longestLabel, 6) + 1);
        top = 0;
        bottom = height - (x.ticks.length > 0 ? ROW_HEIGHT : MARGIN) - (x.label.isEmpty() ? 0 : ROW_HEIGHT);
        if (!heading.isEmpty()) {
            svg.add("<text class='heading' x='0' y='15'>{}</text>", heading);
            top += ROW_HEIGHT;
        }
        drawLegend(svg);
        top += MARGIN;
        drawAxes(svg);
        shapes.forEach(shape -> shape.accept(svg));
        return svg.add("</svg>");
    }

    private void drawLegend(Markup svg) {
        double next = Double.POSITIVE_INFINITY;
        for (Map.Entry<String, String> entry : legend.entrySet()) {
            double length = 2 * ROW_HEIGHT + CHARACTER_WIDTH * entry.getKey().length();
            if (next + length > width) {
                next = left;
                top += ROW_HEIGHT;
            }
            svg.add("<g class='{}'><path class='line' d='M{} {}h20'/>", entry.getValue(), next, top - 8)
                    .add("<text x='{}' y='{}'>{}</text></g>", next + 26, top - 4, entry.getKey());
            next += length;
        }
    }

    private void drawAxes(Markup svg) {
        for (double tick : y.ticks) {
            svg.add("<path class='grid' d='M{} {}H{}'/>", left, up(tick), width - MARGIN)
                    .add(
                            "<text x='{}' y='{}' text-anchor='end'>{}</text>",
                            left - 6,
                            up(tick) + 4,
                            y.format.apply(tick));
        }
        double free = 0;
        for (double tick : x.ticks) {
            String label = x.format.apply(tick);
            double half = CHARACTER_WIDTH * label.length() / 2;
            double middle = Math.min(across(tick), width - half);
            // A label that would overlap the previous one is left out.
            if (middle - half >= free) {
                svg.add("<text x='{}' y='{}' text-anchor='middle'>{}</text>", middle, bottom + 17, label);
                free = middle + half + CHARACTER_WIDTH;
            }
        }
        svg.add("<text x='{}' y='{}' text-anchor='middle'>{}</text>", (left + width - MARGIN) / 2, height - 4, x.label);
    }

    private List<String> points(double[] xs, double[] ys) {
        return IntStream.range(0, ys.length)
                .filter(i -> !Double.isNaN(ys[i]))
                .mapToObj(
                        i -> new Markup().add("{},{}", across(xs[i]), up(ys[i])).toString())
                .collect(Collectors.toList());
    }

    private double across(double value) {
        return left + (width - MARGIN - left) * x.position.applyAsDouble(value);
    }

    private double up(double value) {
        return bottom - (bottom - top) * y.position.applyAsDouble(value);
    }

    private static String css(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
