package org.bulkhead.ops.cli;

import java.util.List;
import org.bulkhead.northbound.api.CommandSet;
import org.osgi.service.component.annotations.Component;

/** What other nodes may relay to the leader. */
@Component(immediate = true)
public final class OperationsCommandSet implements CommandSet {
    @Override
    public List<Class<?>> types() {
        return List.of(
                BackupCommand.class,
                DoctorCommand.class,
                MetricsCommand.class,
                RestoreCommand.class,
                ConsoleSsoCommand.class,
                TokenAddCommand.class,
                TokenRevokeCommand.class,
                TokensCommand.class);
    }
}
