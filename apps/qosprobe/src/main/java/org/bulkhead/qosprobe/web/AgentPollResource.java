package org.bulkhead.qosprobe.web;

import java.io.InputStream;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.core.Response;
import org.bulkhead.northbound.api.AgentResource;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.qosprobe.api.QosprobeService;
import org.bulkhead.qosprobe.run.AgentPoll;
import org.bulkhead.qosprobe.run.ProbeAgents;
import org.bulkhead.runtime.api.Json;

/** An agent reports on its task here, and is told which task it should be doing. */
@Path("poll")
public final class AgentPollResource extends AgentResource {
    @POST
    public Response poll(InputStream stream) {
        String agent = actor().name;
        return ok(service(ProbeAgents.class).poll(agent, AgentPoll.read(Json.read(stream, MAX_BODY_BYTES))));
    }

    @Override
    protected AgentTokens tokens() {
        return service(QosprobeService.class).agentTokens();
    }
}
