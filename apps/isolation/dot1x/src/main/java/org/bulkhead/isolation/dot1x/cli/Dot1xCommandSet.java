package org.bulkhead.isolation.dot1x.cli;

import java.util.List;
import org.bulkhead.northbound.api.CommandSet;
import org.osgi.service.component.annotations.Component;

/** What other nodes may relay to the leader. */
@Component(immediate = true)
public final class Dot1xCommandSet implements CommandSet {
    @Override
    public List<Class<?>> types() {
        return List.of(
                Dot1xDisconnectCommand.class,
                Dot1xSessionsCommand.class,
                Dot1xSettingsCommand.class,
                Dot1xStatusCommand.class);
    }
}
