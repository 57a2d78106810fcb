package org.bulkhead.qosprobe.web;

import io.swagger.annotations.Api;
import javax.ws.rs.Path;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AgentTokensResource;
import org.bulkhead.qosprobe.api.QosprobeService;

/** How operators register the measuring hosts. */
@Api("agents")
@Path("agents")
public final class QosprobeAgentsResource extends AgentTokensResource {
    @Override
    protected AgentTokens tokens() {
        return service(QosprobeService.class).agentTokens();
    }
}
