package org.bulkhead.qosprobe.analysis;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.bulkhead.qosprobe.plan.ProbeTask;

/** What the two agents measured of one task, in the task's order. */
public final class TrialRecording {
    public final List<FlowMeasurement> flows = new ArrayList<>();
    public final List<EchoMeasurement> streams = new ArrayList<>();
    /** By how much the source's idea of the controller's time can be off. */
    public final double clockErrorMillis;

    public TrialRecording(ProbeTask task, JsonNode source, JsonNode sink, double start) {
        for (int i = 0; i < task.flows(); i++) {
            flows.add(new FlowMeasurement(
                    source.path("flows").path(i), sink.path("flows").path(i), start));
        }
        for (int i = 0; i < task.streams(); i++) {
            streams.add(new EchoMeasurement(source.path("streams").path(i), start));
        }
        clockErrorMillis = source.path("clockErrorMillis").asDouble();
    }

    public double totalKbps(double from, double to) {
        return flows.stream().mapToDouble(flow -> flow.kbps(from, to)).sum();
    }
}
