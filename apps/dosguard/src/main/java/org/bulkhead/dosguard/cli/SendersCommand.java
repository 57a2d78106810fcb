package org.bulkhead.dosguard.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.api.SenderLoad;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "dosguard", name = "senders", description = "Lists the senders' counts against their thresholds")
public final class SendersCommand extends ListCommand<SenderLoad> {
    public SendersCommand() {
        super("senders", "port", "mac", "load", "burst", "threshold", "sustained", "sustainedThreshold", "mitigation");
    }

    @Override
    protected List<SenderLoad> rows() {
        return service(DosguardService.class).senders();
    }
}
