package org.bulkhead.qosprobe.cli;

import java.util.List;
import org.bulkhead.northbound.api.CommandSet;
import org.osgi.service.component.annotations.Component;

/** What other nodes may relay to the leader. */
@Component(immediate = true)
public final class QosprobeCommandSet implements CommandSet {
    @Override
    public List<Class<?>> types() {
        return List.of(
                EndpointsCommand.class,
                ProfileCommand.class,
                ProfilesCommand.class,
                QosprobeAgentAddCommand.class,
                QosprobeAgentRemoveCommand.class,
                QosprobeAgentsCommand.class,
                QosprobeCompleters.Experiments.class,
                QosprobeCompleters.Settings.class,
                QosprobeCompleters.Agents.class,
                QosprobeCompleters.AllRuns.class,
                QosprobeCompleters.RunningRuns.class,
                QosprobeCompleters.Devices.class,
                QosprobeCompleters.Formats.class,
                QosprobeCompleters.Plots.class,
                QosprobeExportCommand.class,
                QosprobeStatusCommand.class,
                RunCancelCommand.class,
                RunCommand.class,
                RunPlotCommand.class,
                RunStartCommand.class,
                RunsCommand.class);
    }
}
