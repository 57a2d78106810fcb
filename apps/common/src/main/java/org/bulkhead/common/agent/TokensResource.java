package org.bulkhead.common.agent;

import java.io.InputStream;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.common.rest.RestResource;

/** How operators list, add and remove an app's agents. A subclass has the path {@code agents}. */
public abstract class TokensResource extends RestResource {
    protected abstract AgentTokens tokens();

    @GET
    public Response list() {
        return ok(tokens().list(query()));
    }

    @POST
    public Response add(InputStream stream) {
        return json(201, tokens().add(body(stream), actor())).build();
    }

    @DELETE
    @Path("{name}")
    public Response remove(@PathParam("name") String name) {
        tokens().remove(name, actor());
        return Response.noContent().build();
    }
}
