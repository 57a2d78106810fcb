package org.bulkhead.telemetry.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UntrimmedString;
import org.onlab.packet.MacAddress;

/** A part of what a sensor has counted. It is also the sensor's heartbeat. */
public final class SensorReport {

    @JsonProperty(required = true)
    @ApiModelProperty("Chosen anew at each start")
    public String session;

    @JsonProperty(required = true)
    @ApiModelProperty("Grows with each report. A repeat is not counted again.")
    public long sequence;

    @Bounds(max = 4_096)
    public List<SensorInterface> interfaces = List.of();

    @Bounds(max = 64)
    public List<TaskState> tasks = List.of();

    @ApiModelProperty("How many lines the sensor has had no room for, in this session")
    public long lost;

    @ApiModelProperty("The task that the lines belong to")
    public String task = "";

    @ApiModelProperty("The same for all parts of one of its intervals")
    public long interval;

    @UntrimmedString
    @ApiModelProperty("The flow and payload lines that bulkhead-sensor prints")
    public String lines = "";

    public static final class SensorInterface {
        @JsonProperty(required = true)
        public int index;

        @JsonProperty(required = true)
        public String name;

        @JsonProperty(required = true)
        public MacAddress mac;
    }

    /** The counts are since the task was started. */
    public static final class TaskState {
        @JsonProperty(required = true)
        public String name;

        @ApiModelProperty("ebpf or ring; empty until it runs")
        public String capture = "";

        public int interfaces;

        @ApiModelProperty("For want of room in the table or the ring")
        public long missedPackets;

        @ApiModelProperty("Left in a sketch that could not be decoded")
        public long undecodedPackets;

        @ApiModelProperty("Whether its last interval missed or left any")
        public boolean incomplete;

        @ApiModelProperty("Why it does not run")
        public String error = "";
    }

    @RequiredArgsConstructor
    public static final class Reply {
        public final List<MonitoringTask> tasks;
    }
}
