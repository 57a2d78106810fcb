package org.bulkhead.telemetry.cli;

import java.util.List;
import org.bulkhead.northbound.api.CommandSet;
import org.osgi.service.component.annotations.Component;

/** What other nodes may relay to the leader. */
@Component(immediate = true)
public final class TelemetryCommandSet implements CommandSet {
    @Override
    public List<Class<?>> types() {
        return List.of(
                FlowsCommand.class,
                SensorTokenAddCommand.class,
                SensorTokenRemoveCommand.class,
                SensorTokensCommand.class,
                SensorsCommand.class,
                TaskRemoveCommand.class,
                TaskResultsCommand.class,
                TaskSetCommand.class,
                TasksCommand.class,
                TelemetrySettingsCommand.class,
                TelemetryStatusCommand.class,
                TopTalkersCommand.class);
    }
}
