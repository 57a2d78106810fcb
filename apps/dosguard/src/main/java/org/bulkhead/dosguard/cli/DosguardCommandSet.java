package org.bulkhead.dosguard.cli;

import java.util.List;
import org.bulkhead.northbound.api.CommandSet;
import org.osgi.service.component.annotations.Component;

/** What other nodes may relay to the leader. */
@Component(immediate = true)
public final class DosguardCommandSet implements CommandSet {
    @Override
    public List<Class<?>> types() {
        return List.of(
                DosguardCompleters.IncidentCompleter.class,
                DosguardCompleters.MitigationCompleter.class,
                DosguardLimitsCommand.class,
                DosguardPlanCommand.class,
                DosguardStatusCommand.class,
                DosguardWebhookCommand.class,
                IncidentCommand.class,
                IncidentsCommand.class,
                LiftCommand.class,
                MitigationsCommand.class,
                SendersCommand.class);
    }
}
