package org.bulkhead.qosprobe.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import io.swagger.annotations.ApiModel;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import lombok.AccessLevel;
import lombok.NoArgsConstructor;
import lombok.experimental.SuperBuilder;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** One run of an experiment. The fields of its outcome are null until it has ended. Times are ISO 8601. */
@ApiModel("Run")
@JsonInclude(JsonInclude.Include.NON_NULL)
@SuperBuilder(toBuilder = true)
@NoArgsConstructor(force = true, access = AccessLevel.PRIVATE)
public final class ProbeRun {
    public final String id;
    public final Experiment experiment;
    public final String source;
    public final String sink;
    public final DeviceId device;
    public final ConnectPoint port;

    @ApiModelProperty(value = "The control channel", allowableValues = "tcp,tls")
    public final String channel;

    public final String started;
    public final String startedBy;
    public final SwitchModel make;

    @ApiModelProperty("As in the request, with the defaults filled in")
    public final Map<String, Object> settings;

    public final QueueSelectionResult queueSelection;

    @ApiModelProperty("Why trials were repeated")
    public final List<String> discarded;

    public final Map<String, MetricSummary> metrics;
    public final State state;

    @ApiModelProperty("While it runs")
    public final String activity;

    @ApiModelProperty(value = "From 0 to 1", dataType = "double")
    public final Number progress;

    public final String ended;

    @ApiModelProperty(allowableValues = "pass,fail,inconclusive")
    public final String verdict;

    public final ProbeFinding finding;
    public final String reason;
    /** This field and the next two hold the series, which lists, profiles and events leave out. */
    public final SeriesAxis axis;

    public final List<SeriesPlot> plots;
    public final List<TrialResult> trials;

    public enum State {
        RUNNING,
        DONE,
        CANCELLED,
        INTERRUPTED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean hasEnded() {
        return finding != null;
    }
}
