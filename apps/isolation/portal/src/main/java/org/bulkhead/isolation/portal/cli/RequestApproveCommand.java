package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;

@Service
@Command(
        scope = "isolation",
        name = "request-approve",
        description = "Approves a user's request, in place of its approvers")
public final class RequestApproveCommand extends PortalCommand {
    @Argument(name = "id", required = true, description = "The request")
    @Completion(RequestCompleter.class)
    private String id;

    @Argument(index = 1, name = "comment", description = "Shown to the requester")
    private String comment;

    @Override
    protected void run() {
        printFields(portal().approve(id, comment, admin()));
    }
}
