package org.bulkhead.botdetect.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.botdetect.api.BotdetectService;
import org.bulkhead.botdetect.api.ListedHost;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "botdetect", name = "hosts", description = "Lists the bots and the suspects")
public final class BotsCommand extends ListCommand<ListedHost> {
    public BotsCommand() {
        super("hosts", "address", "verdict", "user", "device", "since", "quarantined");
    }

    @Override
    protected List<ListedHost> rows() {
        return service(BotdetectService.class).hosts();
    }
}
