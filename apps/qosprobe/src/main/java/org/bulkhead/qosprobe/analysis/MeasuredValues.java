package org.bulkhead.qosprobe.analysis;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/** Rounds and converts measured numbers. An event that did not happen is NaN in an array, and null in a result. */
public final class MeasuredValues {
    private static final MathContext STORED = new MathContext(4);

    private MeasuredValues() {}

    /** Whole from 1,000 on, and otherwise with four digits. */
    public static Optional<Number> round(double value) {
        if (!Double.isFinite(value)) {
            return Optional.empty();
        }
        if (Math.abs(value) >= 1000 || value == Math.rint(value)) {
            return Optional.of(Math.round(value));
        }
        return Optional.of(BigDecimal.valueOf(value).round(STORED).doubleValue());
    }

    static List<Number> round(DoubleStream values) {
        return values.mapToObj(value -> round(value).orElse(null)).collect(Collectors.toList());
    }

    public static double[] toArray(List<? extends Number> values) {
        return values.stream()
                .mapToDouble(value -> value == null ? Double.NaN : value.doubleValue())
                .toArray();
    }

    /** The percentile of the values that are there. */
    public static double percentile(double[] values, double percent) {
        return StatUtils.percentile(present(values), percent);
    }

    public static double[] present(double[] values) {
        return Arrays.stream(values).filter(Double::isFinite).toArray();
    }
}
