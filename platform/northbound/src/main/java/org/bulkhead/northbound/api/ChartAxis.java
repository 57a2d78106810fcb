package org.bulkhead.northbound.api;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;

/** One axis of an {@link SvgChart}: where a value lies on it, and which values get a label. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class ChartAxis {
    private static final int MAX_TICKS = 6;

    /** From 0 at the start of the axis to 1 at its end. */
    final DoubleUnaryOperator position;

    final double[] ticks;
    String label = "";
    DoubleFunction<String> format = ChartAxis::number;

    /** Starts on a round value, and ends at {@code max}. It spans at least 1. */
    public static ChartAxis linear(double min, double max) {
        return linear(min, max, false);
    }

    /** Starts and ends on a round value. It spans at least 1. */
    public static ChartAxis rounded(double min, double max) {
        return linear(min, max, true);
    }

    /** Without ticks, as for a row of bars. */
    public static ChartAxis unlabelled(double min, double max) {
        return new ChartAxis(value -> share(value, min, max), new double[0]);
    }

    /** From the first to the last of these ticks, which ascend. Values below 1 count as 1. */
    public static ChartAxis logarithmic(double... ticks) {
        DoubleUnaryOperator log = value -> Math.log(Math.max(1, value));
        double min = log.applyAsDouble(ticks[0]);
        double max = log.applyAsDouble(ticks[ticks.length - 1]);
        return new ChartAxis(value -> share(log.applyAsDouble(value), min, max), ticks.clone());
    }

    /** The text below a horizontal axis. */
    public ChartAxis label(String text) {
        label = text;
        return this;
    }

    public ChartAxis format(DoubleFunction<String> tickLabel) {
        format = tickLabel;
        return this;
    }

    /** Whole from 100 on, and otherwise with three digits. */
    public static String number(double value) {
        return Math.abs(value) >= 100
                ? String.format(Locale.ROOT, "%,.0f", value)
                : BigDecimal.valueOf(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    private static ChartAxis linear(double min, double max, boolean endsOnTick) {
        double span = Math.max(max - min, 1);
        double power = Math.pow(10, Math.floor(Math.log10(span / MAX_TICKS)));
        double step = DoubleStream.of(1, 2, 5, 10)
                .map(factor -> factor * power)
                .filter(size -> span / size <= MAX_TICKS)
                .findFirst()
                .orElse(span);
        double start = step * Math.floor(min / step);
        double end = endsOnTick ? step * Math.ceil((min + span) / step) : min + span;
        double[] ticks = IntStream.rangeClosed(0, (int) ((end - start) / step + 1e-9))
                .mapToDouble(i -> start + i * step)
                .toArray();
        return new ChartAxis(value -> share(value, start, end), ticks);
    }

    private static double share(double value, double min, double max) {
        return max == min ? 0.5 : Math.max(0, Math.min(1, (value - min) / (max - min)));
    }
}
