package org.bulkhead.qosprobe.web;

import org.bulkhead.northbound.api.AgentApplication;

/** The route under /onos/qosprobe/agent. */
public final class ProbeAgentApplication extends AgentApplication {
    public ProbeAgentApplication() {
        super(AgentPollResource.class);
    }
}
