package org.bulkhead.analyser.fwoffload;

import static org.bulkhead.analyser.fwoffload.ReplayFigures.format;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.StringJoiner;

/** One figure of each policy over the table sizes, as SVG. The sizes are on a logarithmic scale. */
final class SweepChart {
    private static final int LEFT = 52;
    private static final int RIGHT = 420;
    private static final int TOP = 10;
    private static final int BOTTOM = 250;
    private static final int STEPS = 5;
    private static final int LABEL_WIDTH = 40;

    private final JsonNode sweep;
    private final String field;
    private final boolean isShare;
    private final double top;

    SweepChart(JsonNode sweep, String field) {
        this.sweep = sweep;
        this.field = field;
        isShare = field.endsWith("Share");
        double most = sweep.findValues(field).stream()
                .mapToDouble(JsonNode::asDouble)
                .max()
                .orElse(0);
        top = isShare ? 1 : roundUp(most);
    }

    String toSvg(String title) {
        StringBuilder svg = new StringBuilder(format("<svg viewBox='0 0 440 295' role='img' aria-label='%s'>", title));
        for (int step = 0; step <= STEPS; step++) {
            double value = top * step / STEPS;
            svg.append(format("<path class='grid' d='M%d %.1fH%d'/>", LEFT, y(value), RIGHT));
            svg.append(
                    format("<text x='%d' y='%.1f' text-anchor='end'>%s</text>", LEFT - 8, y(value) + 4, label(value)));
        }
        double free = 0;
        for (JsonNode point : sweep) {
            if (x(point) >= free) {
                svg.append(format("<text x='%.1f' y='%d'>%s</text>", x(point), BOTTOM + 20, point.get("table")));
                free = x(point) + LABEL_WIDTH;
            }
        }
        svg.append(format("<text x='%d' y='%d'>Table size, in rules</text>", (LEFT + RIGHT) / 2, BOTTOM + 40));
        for (int i = 0; i < sweep.get(0).get("policies").size(); i++) {
            svg.append(curve(i));
        }
        return svg.append("</svg>").toString();
    }

    private String curve(int policy) {
        String name = sweep.get(0).get("policies").get(policy).get("name").asText();
        StringJoiner line = new StringJoiner(" ");
        StringBuilder dots = new StringBuilder();
        for (JsonNode point : sweep) {
            double value = point.get("policies").get(policy).get(field).asDouble();
            line.add(format("%.1f,%.1f", x(point), y(value)));
            dots.append(format(
                    "<circle cx='%.1f' cy='%.1f' r='3'><title>%s, %s rules: %s</title></circle>",
                    x(point), y(value), name, point.get("table"), label(value)));
        }
        return format("<g class='%s'><polyline points='%s'/>%s</g>", name, line, dots);
    }

    private double x(JsonNode point) {
        double low = scale(sweep.get(0));
        double span = scale(sweep.get(sweep.size() - 1)) - low;
        return LEFT + (RIGHT - LEFT) * (span == 0 ? 0.5 : (scale(point) - low) / span);
    }

    private double y(double value) {
        return BOTTOM - (BOTTOM - TOP) * value / top;
    }

    private String label(double value) {
        String digits = new BigDecimal(isShare ? format("%.1f", value * 100) : format("%.2f", value))
                .stripTrailingZeros()
                .toPlainString();
        return isShare ? digits + "%" : digits;
    }

    private static double scale(JsonNode point) {
        return Math.log(Math.max(1, point.get("table").asInt()));
    }

    /** To 1, 2 or 5 times a power of ten. */
    private static double roundUp(double value) {
        double power = Math.pow(10, Math.floor(Math.log10(Math.max(value, 0.1))));
        return power * (value <= power ? 1 : value <= 2 * power ? 2 : value <= 5 * power ? 5 : 10);
    }
}
