package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "requests", description = "Lists users' requests for approval")
public final class RequestsCommand extends ListCommand<AccessRequest> {
    public RequestsCommand() {
        super("requests", "id", "user", "service", "seconds", "state", "needsOperator", "closedBy", "reason");
    }

    @Override
    protected Iterable<AccessRequest> rows() {
        return PortalCommand.portal().requests();
    }
}
