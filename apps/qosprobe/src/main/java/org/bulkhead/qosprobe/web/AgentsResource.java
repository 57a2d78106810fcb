package org.bulkhead.qosprobe.web;

import javax.ws.rs.Path;
import org.bulkhead.common.agent.AgentTokens;
import org.bulkhead.common.agent.TokensResource;
import org.bulkhead.qosprobe.job.Runs;

/** How operators register the measuring hosts. */
@Path("agents")
public final class AgentsResource extends TokensResource {
    @Override
    protected AgentTokens tokens() {
        return service(Runs.class).tokens();
    }
}
