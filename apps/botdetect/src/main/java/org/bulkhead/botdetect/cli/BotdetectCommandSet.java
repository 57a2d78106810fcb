package org.bulkhead.botdetect.cli;

import java.util.List;
import org.bulkhead.northbound.api.CommandSet;
import org.osgi.service.component.annotations.Component;

/** What other nodes may relay to the leader. */
@Component(immediate = true)
public final class BotdetectCommandSet implements CommandSet {
    @Override
    public List<Class<?>> types() {
        return List.of(
                BotdetectSettingsCommand.class,
                BotdetectStatusCommand.class,
                BotsCommand.class,
                DismissCommand.class,
                DismissalRemoveCommand.class,
                DismissalsCommand.class,
                EvidenceCommand.class,
                FlowModelCommand.class);
    }
}
