package org.bulkhead.fwoffload.web;

import io.swagger.annotations.Api;
import javax.ws.rs.Path;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AgentTokensResource;

/** The tokens of firewalls and detectors. */
@Api("agents")
@Path("agents")
public final class OffloadAgentsResource extends AgentTokensResource {
    @Override
    protected AgentTokens tokens() {
        return service(OffloadService.class).agents();
    }
}
