package org.bulkhead.qosprobe.analysis;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.Streams;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Locale;
import org.apache.commons.math3.stat.StatUtils;

/** How measured numbers are written. NaN stands for something that did not happen. */
public final class MeasuredValues {
    private static final MathContext STORED = new MathContext(4);
    private static final MathContext SHOWN = new MathContext(3);

    private MeasuredValues() {}

    /** Whole from 1,000 on, and otherwise with four digits. */
    public static JsonNode json(double value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (!Double.isFinite(value)) {
            return nodes.nullNode();
        }
        return Math.abs(value) >= 1000 || value == Math.rint(value)
                ? nodes.numberNode(Math.round(value))
                : nodes.numberNode(BigDecimal.valueOf(value).round(STORED).doubleValue());
    }

    public static ArrayNode json(double[] values) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        Arrays.stream(values).forEach(value -> array.add(json(value)));
        return array;
    }

    public static double[] read(JsonNode array) {
        return Streams.stream(array)
                .mapToDouble(item -> item.isNumber() ? item.asDouble() : Double.NaN)
                .toArray();
    }

    public static String text(double value) {
        return Math.abs(value) >= 100
                ? String.format(Locale.ROOT, "%,.0f", value)
                : BigDecimal.valueOf(value).round(SHOWN).stripTrailingZeros().toPlainString();
    }

    /** The percentile of the values that are there. */
    public static double percentile(double[] values, double percent) {
        return StatUtils.percentile(present(values), percent);
    }

    public static double[] present(double[] values) {
        return Arrays.stream(values).filter(Double::isFinite).toArray();
    }
}
