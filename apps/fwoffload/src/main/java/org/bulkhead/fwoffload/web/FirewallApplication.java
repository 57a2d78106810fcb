package org.bulkhead.fwoffload.web;

import javax.ws.rs.Path;
import org.bulkhead.northbound.api.AgentApplication;

/** The routes under /onos/fwoffload/agent. */
public final class FirewallApplication extends AgentApplication {
    public FirewallApplication() {
        super(FirewallResource.class, ApplicationResource.class);
    }

    /** For the OpenAPI generator, which does not read the servlet's path from web.xml. */
    public static final class Documented extends AgentApplication {
        public Documented() {
            super(WithServletPath.class, ApplicationWithServletPath.class);
        }
    }

    @Path("agent")
    static final class WithServletPath extends FirewallResource {}

    @Path("agent/application")
    static final class ApplicationWithServletPath extends ApplicationResource {}
}
