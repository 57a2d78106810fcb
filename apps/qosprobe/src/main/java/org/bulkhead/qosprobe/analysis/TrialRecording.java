package org.bulkhead.qosprobe.analysis;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import org.bulkhead.qosprobe.plan.ProbeTask;

/** What the two agents measured of one task, in the task's order. */
public final class TrialRecording {
    public final List<FlowMeasurement> flows = new ArrayList<>();
    public final List<EchoMeasurement> streams = new ArrayList<>();
    /** The greatest possible error of the source's estimate of the controller's clock. */
    public final double clockErrorMillis;

    public TrialRecording(ProbeTask task, AgentSamples source, AgentSamples sink, double start) {
        // What an agent left out counts as empty, which the measurements refuse with a reason.
        AgentSamples.FlowSamples none = new AgentSamples.FlowSamples();
        for (int i = 0; i < task.flows.size(); i++) {
            flows.add(new FlowMeasurement(
                    Iterables.get(source.flows, i, none), Iterables.get(sink.flows, i, none), start));
        }
        for (int i = 0; i < task.streams.size(); i++) {
            streams.add(new EchoMeasurement(Iterables.get(source.streams, i, new AgentSamples.EchoSamples()), start));
        }
        clockErrorMillis = source.clockErrorMillis;
    }

    public double totalKbps(double from, double to) {
        return flows.stream().mapToDouble(flow -> flow.kbps(from, to)).sum();
    }
}
