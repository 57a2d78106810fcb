package org.bulkhead.northbound.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;

/** How operators list, add and remove an app's agents. A subclass has the path {@code agents}. */
public abstract class AgentTokensResource extends RestResource {
    public static final class NewAgent {
        @JsonProperty(required = true)
        public String name;
    }

    protected abstract AgentTokens tokens();

    @GET
    @ApiOperation("The registered agents")
    public List<AgentInfo> agents() {
        return tokens().list();
    }

    @POST
    @ApiOperation(value = "Registers an agent, and shows its token once", code = 201, response = AgentInfo.class)
    public Response add(NewAgent agent) {
        return created(tokens().add(agent.name, actor()));
    }

    @DELETE
    @Path("{name}")
    @ApiOperation("Removes an agent, whose token stops working")
    public void remove(@PathParam("name") String name) {
        tokens().remove(name, actor());
    }
}
