package org.bulkhead.isolation.dot1x.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.dot1x.api.Dot1xService;
import org.bulkhead.isolation.dot1x.api.Dot1xSession;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(
        scope = "isolation",
        name = "dot1x-sessions",
        description = "Lists the devices that a RADIUS server has accepted")
public final class Dot1xSessionsCommand extends ListCommand<Dot1xSession> {
    public Dot1xSessionsCommand() {
        super("sessions", "id", "user", "method", "mac", "port", "accessPoint", "groups", "since");
    }

    @Override
    protected List<Dot1xSession> rows() {
        return service(Dot1xService.class).sessions();
    }
}
