package org.bulkhead.qosprobe.api;

import io.swagger.annotations.ApiModelProperty;
import java.util.Optional;
import lombok.RequiredArgsConstructor;

/** One figure of a run: its mean over the trials, with the 95% confidence interval. */
@RequiredArgsConstructor
public final class MetricSummary {
    public final String label;
    public final String unit;

    @ApiModelProperty(dataType = "double")
    public final Optional<Number> mean;

    @ApiModelProperty(value = "Of the 95% interval; null after one trial", dataType = "double")
    public final Optional<Number> low;

    @ApiModelProperty(dataType = "double")
    public final Optional<Number> high;

    @ApiModelProperty("In how many trials it had a value")
    public final int trials;

    @ApiModelProperty("In how many trials the event that is timed did not happen")
    public final int never;
}
