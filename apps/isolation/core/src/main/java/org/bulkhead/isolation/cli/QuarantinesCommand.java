package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.Quarantine;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "quarantines", description = "Lists the devices in quarantine")
public final class QuarantinesCommand extends ListCommand<Quarantine> {
    public QuarantinesCommand() {
        super("quarantines", "mac", "address", "user", "by", "since", "reason");
    }

    @Override
    protected List<Quarantine> rows() {
        return service(IsolationService.class).quarantines();
    }
}
