package org.bulkhead.qosprobe.web;

import javax.ws.rs.Path;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AgentTokensResource;
import org.bulkhead.qosprobe.run.RunScheduler;

/** How operators register the measuring hosts. */
@Path("agents")
public final class QosprobeAgentsResource extends AgentTokensResource {
    @Override
    protected AgentTokens tokens() {
        return service(RunScheduler.class).tokens();
    }
}
