package org.bulkhead.qosprobe.web;

import java.io.InputStream;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.core.Response;
import org.bulkhead.common.agent.AgentResource;
import org.bulkhead.common.agent.AgentTokens;
import org.bulkhead.common.json.Json;
import org.bulkhead.qosprobe.job.Runs;

/** Where an agent says how its task stands, and hears which one it should be doing. */
@Path("poll")
public final class PollResource extends AgentResource {
    @POST
    public Response poll(InputStream stream) {
        String agent = actor().name;
        return ok(service(Runs.class).poll(agent, Json.read(stream, MAX_BODY_BYTES)));
    }

    @Override
    protected AgentTokens tokens() {
        return service(Runs.class).tokens();
    }
}
