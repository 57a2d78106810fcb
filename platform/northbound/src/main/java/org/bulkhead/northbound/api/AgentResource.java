package org.bulkhead.northbound.api;

import javax.ws.rs.core.HttpHeaders;

/** Routes for agents. Each must call {@link #actor} before it reads the body, because nothing else guards it. */
public abstract class AgentResource extends RestResource {
    protected abstract AgentTokens tokens();

    /** The agent that is calling. Refuses anyone else, ONOS's own users included. */
    @Override
    protected final Actor actor() {
        return tokens().authenticate(header(HttpHeaders.AUTHORIZATION), address());
    }
}
