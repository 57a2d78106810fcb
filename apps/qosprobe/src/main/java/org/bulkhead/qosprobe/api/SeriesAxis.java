package org.bulkhead.qosprobe.api;

import java.util.List;
import lombok.RequiredArgsConstructor;

/** Value i of a series belongs to the step that ends at (i + 1) times {@code step}. */
@RequiredArgsConstructor
public final class SeriesAxis {
    public final String unit;
    public final double step;
    /** Where a stage ends. */
    public final List<Integer> marks;

    public static SeriesAxis of(String unit, int step) {
        return new SeriesAxis(unit, step, List.of());
    }
}
