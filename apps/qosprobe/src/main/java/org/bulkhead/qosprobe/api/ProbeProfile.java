package org.bulkhead.qosprobe.api;

import io.swagger.annotations.ApiModel;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.DeviceId;

/** What the runs on one switch add up to. */
@ApiModel("Profile")
@RequiredArgsConstructor
public final class ProbeProfile {
    public final DeviceId device;
    public final String name;

    @ApiModelProperty(allowableValues = "fit,unfit,unknown")
    public final String fitness;

    public final String reason;

    @ApiModelProperty("The switch now reports another make or firmware")
    public final boolean stale;

    @ApiModelProperty(allowableValues = "set_queue,dscp")
    public final Optional<String> queueSelection;

    public final OptionalInt tableCapacity;
    public final String updated;
    public final SwitchModel make;

    @ApiModelProperty("The latest run of each experiment on each port, newest first")
    public final List<ProbeRun> results;
}
