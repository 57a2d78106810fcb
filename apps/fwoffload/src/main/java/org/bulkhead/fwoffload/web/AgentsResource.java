package org.bulkhead.fwoffload.web;

import javax.ws.rs.Path;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AgentTokensResource;

@Path("agents")
public final class AgentsResource extends AgentTokensResource {
    @Override
    protected AgentTokens tokens() {
        return service(OffloadService.class).agents();
    }
}
