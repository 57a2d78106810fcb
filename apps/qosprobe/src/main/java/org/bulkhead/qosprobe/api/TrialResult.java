package org.bulkhead.qosprobe.api;

import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import java.util.Map;
import lombok.RequiredArgsConstructor;

/** What one trial measured. A value is null if the event that is timed did not happen. */
@RequiredArgsConstructor
public final class TrialResult {
    @ApiModelProperty(dataType = "map[string,double]")
    public final Map<String, Number> metrics;

    @ApiModelProperty(value = "The raw values, by plot and line", dataType = "object")
    public final Map<String, Map<String, List<Number>>> series;
}
