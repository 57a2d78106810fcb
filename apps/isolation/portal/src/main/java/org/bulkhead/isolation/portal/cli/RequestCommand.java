package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Completion;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.Role;

/** The arguments of a decision about a request. */
public abstract class RequestCommand extends PortalCommand {
    @Argument(name = "id", required = true, description = "The request")
    @Completion(RequestCompleter.class)
    private String id;

    @Argument(index = 1, name = "comment", description = "Shown to the requester")
    private String comment;

    abstract AccessRequest decide(String request, String note, Actor actor);

    @Override
    protected final void run() {
        printFields(decide(id, comment, actingAs(Role.APPROVER)));
    }
}
