package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "grants", description = "Lists the grants in force")
public final class GrantsCommand extends ListCommand<Grant> {
    public GrantsCommand() {
        super("grants", "id", "address", "service", "user", "grantedTo", "grantedBy", "expires");
    }

    @Override
    protected List<Grant> rows() {
        return service(IsolationService.class).grants();
    }
}
