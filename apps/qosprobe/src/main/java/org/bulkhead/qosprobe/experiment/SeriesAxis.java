package org.bulkhead.qosprobe.experiment;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.bulkhead.qosprobe.analysis.MeasuredValues;
import org.bulkhead.qosprobe.analysis.TrialStages;
import org.bulkhead.runtime.api.Json;

/** Value i of a series belongs to the step that ends at (i + 1) times {@code step}. */
public final class SeriesAxis {
    private final String unit;
    private final double step;
    private final double[] marks;

    SeriesAxis(String unit, double step, double... marks) {
        this.unit = unit;
        this.step = step;
        this.marks = marks.clone();
    }

    static SeriesAxis ofStages(int stageSeconds) {
        return new SeriesAxis("seconds", TrialStages.stepMillis(stageSeconds) / 1000.0, stageSeconds, 2.0 * stageSeconds);
    }

    ObjectNode toJson() {
        return Json.object().put("unit", unit).put("step", step).set("marks", MeasuredValues.json(marks));
    }
}
