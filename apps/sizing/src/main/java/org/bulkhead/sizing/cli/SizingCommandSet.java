package org.bulkhead.sizing.cli;

import java.util.List;
import org.bulkhead.northbound.api.CommandSet;
import org.osgi.service.component.annotations.Component;

/** What other nodes may relay to the leader. */
@Component(immediate = true)
public final class SizingCommandSet implements CommandSet {
    @Override
    public List<Class<?>> types() {
        return List.of(
                ChainRemoveCommand.class,
                ChainSetCommand.class,
                ChainsCommand.class,
                FunctionProfilesCommand.class,
                InstancesCommand.class,
                PredictCommand.class,
                ProfileExportCommand.class,
                ProfileImportCommand.class,
                ProfileRemoveCommand.class,
                ProfilingCancelCommand.class,
                ProfilingResumeCommand.class,
                ProfilingRunsCommand.class,
                ProfilingStartCommand.class,
                RecommendCommand.class,
                SizingAgentAddCommand.class,
                SizingAgentRemoveCommand.class,
                SizingAgentsCommand.class,
                SizingStatusCommand.class);
    }
}
