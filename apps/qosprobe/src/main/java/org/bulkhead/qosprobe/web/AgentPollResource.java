package org.bulkhead.qosprobe.web;

import java.io.InputStream;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.core.Response;
import org.bulkhead.northbound.api.AgentResource;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.qosprobe.run.RunScheduler;
import org.bulkhead.runtime.api.Json;

/** Where an agent says how its task stands, and hears which one it should be doing. */
@Path("poll")
public final class AgentPollResource extends AgentResource {
    @POST
    public Response poll(InputStream stream) {
        String agent = actor().name;
        return ok(service(RunScheduler.class).poll(agent, Json.read(stream, MAX_BODY_BYTES)));
    }

    @Override
    protected AgentTokens tokens() {
        return service(RunScheduler.class).tokens();
    }
}
