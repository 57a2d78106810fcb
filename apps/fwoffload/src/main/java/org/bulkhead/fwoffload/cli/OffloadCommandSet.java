package org.bulkhead.fwoffload.cli;

import java.util.List;
import org.bulkhead.northbound.api.CommandSet;
import org.osgi.service.component.annotations.Component;

/** What other nodes may relay to the leader. */
@Component(immediate = true)
public final class OffloadCommandSet implements CommandSet {
    @Override
    public List<Class<?>> types() {
        return List.of(
                ApplicationAddCommand.class,
                ApplicationRemoveCommand.class,
                ApplicationsCommand.class,
                BackendDrainCommand.class,
                BackendsCommand.class,
                ConnectionCompleter.class,
                DevicesCommand.class,
                DrainCommand.class,
                FirewallsCommand.class,
                HintsCommand.class,
                ModelCommand.class,
                OffloadAgentAddCommand.class,
                OffloadAgentRemoveCommand.class,
                OffloadAgentsCommand.class,
                OffloadCommand.class,
                OffloadCompleters.AgentCompleter.class,
                OffloadCompleters.FirewallCompleter.class,
                OffloadCompleters.PolicyCompleter.class,
                OffloadConnectionsCommand.class,
                OffloadPolicyCommand.class,
                OffloadStatusCommand.class,
                OffloadsCommand.class,
                OverlayCommand.class,
                OverlayFlowsCommand.class,
                OverlaySetCommand.class,
                PoolCommand.class,
                PoolRemoveCommand.class,
                PoolSetCommand.class,
                PoolsCommand.class,
                RecordsCommand.class,
                TablesCommand.class,
                UndrainCommand.class,
                VetoCommand.class,
                VetoesCommand.class,
                WorkloadMoveCommand.class);
    }
}
