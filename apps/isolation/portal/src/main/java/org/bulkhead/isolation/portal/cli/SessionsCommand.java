package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.SessionInfo;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "sessions", description = "Lists who is signed in to the portal")
public final class SessionsCommand extends ListCommand<SessionInfo> {
    public SessionsCommand() {
        super("sessions", "user", "binding", "browser", "created", "lastSeen");
    }

    @Override
    protected Iterable<SessionInfo> rows() {
        return PortalCommand.portal().sessions();
    }
}
