package org.bulkhead.fwoffload.web;

import org.bulkhead.northbound.api.AgentApplication;

/** The routes under /onos/fwoffload/agent. */
public final class FirewallApplication extends AgentApplication {
    public FirewallApplication() {
        super(FirewallResource.class);
    }
}
