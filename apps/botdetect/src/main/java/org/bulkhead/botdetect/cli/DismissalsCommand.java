package org.bulkhead.botdetect.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.botdetect.api.BotdetectService;
import org.bulkhead.botdetect.api.Dismissal;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(
        scope = "botdetect",
        name = "dismissals",
        description = "Lists the hosts that operators have said are not bots")
public final class DismissalsCommand extends ListCommand<Dismissal> {
    public DismissalsCommand() {
        super("dismissals", "id", "address", "by", "time", "servers", "detectors", "note");
    }

    @Override
    protected List<Dismissal> rows() {
        return service(BotdetectService.class).dismissals();
    }
}
