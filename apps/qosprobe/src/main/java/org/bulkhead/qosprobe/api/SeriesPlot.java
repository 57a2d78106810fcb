package org.bulkhead.qosprobe.api;

import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import lombok.RequiredArgsConstructor;

/** The series of one quantity, averaged over a run's trials. */
@RequiredArgsConstructor
public final class SeriesPlot {
    public final String name;
    public final String title;
    public final String unit;
    public final List<PlotLine> lines;

    /** The mean at each step, with its confidence interval. A step without a value is null. */
    @RequiredArgsConstructor
    public static final class PlotLine {
        public final String name;

        @ApiModelProperty(dataType = "list[double]")
        public final List<Number> mean;

        @ApiModelProperty(dataType = "list[double]")
        public final List<Number> low;

        @ApiModelProperty(dataType = "list[double]")
        public final List<Number> high;
    }
}
