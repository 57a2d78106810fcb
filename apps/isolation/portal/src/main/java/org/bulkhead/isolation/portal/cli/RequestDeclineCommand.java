package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.northbound.api.Actor;

@Service
@Command(scope = "isolation", name = "request-decline", description = "Declines a user's request for approval")
public final class RequestDeclineCommand extends RequestCommand {
    @Override
    AccessRequest decide(String request, String note, Actor actor) {
        return portal().decline(request, note, actor);
    }
}
