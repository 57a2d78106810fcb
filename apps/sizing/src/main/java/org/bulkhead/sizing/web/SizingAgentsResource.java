package org.bulkhead.sizing.web;

import io.swagger.annotations.Api;
import javax.ws.rs.Path;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AgentTokensResource;
import org.bulkhead.sizing.api.SizingService;

/** The tokens of the agents. */
@Api("agents")
@Path("agents")
public final class SizingAgentsResource extends AgentTokensResource {
    @Override
    protected AgentTokens tokens() {
        return service(SizingService.class).agents();
    }
}
