package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.northbound.api.Actor;

@Service
@Command(
        scope = "isolation",
        name = "request-approve",
        description = "Approves a user's request, in place of its approvers")
public final class RequestApproveCommand extends RequestCommand {
    @Override
    AccessRequest decide(String request, String note, Actor actor) {
        return portal().approve(request, note, actor);
    }
}
