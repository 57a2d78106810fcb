package org.bulkhead.fwoffload.web;

import javax.ws.rs.Path;
import org.bulkhead.common.agent.AgentTokens;
import org.bulkhead.common.agent.TokensResource;
import org.bulkhead.fwoffload.api.OffloadService;

@Path("agents")
public final class AgentsResource extends TokensResource {
    @Override
    protected AgentTokens tokens() {
        return service(OffloadService.class).agents();
    }
}
