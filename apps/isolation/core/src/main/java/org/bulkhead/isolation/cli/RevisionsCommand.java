package org.bulkhead.isolation.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.PolicyRevision;
import org.bulkhead.northbound.api.ListCommand;

@Service
@Command(scope = "isolation", name = "revisions", description = "Lists the policy's revisions, newest first")
public final class RevisionsCommand extends ListCommand<PolicyRevision> {
    public RevisionsCommand() {
        super("revisions", "number", "time", "author", "summary");
    }

    @Override
    protected List<PolicyRevision> rows() {
        return service(IsolationService.class).history().revisions();
    }
}
