package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.policy.ServiceDocument;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "services", description = "Lists the policy's services")
public final class ServicesCommand extends ListCommand<ServiceDocument> {
    public ServicesCommand() {
        super("services", "name", "addresses", "protocols", "ports", "attachment", "router", "groups", "approvers");
    }

    @Override
    protected List<ServiceDocument> rows() {
        return service(IsolationService.class).policy().document.services;
    }
}
