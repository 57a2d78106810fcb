package org.bulkhead.fwoffload.web;

import io.swagger.annotations.Api;
import javax.ws.rs.Path;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AgentTokensResource;

/** The tokens of backends and of tenants' applications. */
@Api("applications")
@Path("applications")
public final class ApplicationTokensResource extends AgentTokensResource {
    @Override
    protected AgentTokens tokens() {
        return service(BalancerService.class).applications();
    }
}
