package org.bulkhead.sizing.web;

import javax.ws.rs.Path;
import org.bulkhead.northbound.api.AgentApplication;

/** The route under /onos/sizing/agent. */
public final class SizingAgentApplication extends AgentApplication {
    public SizingAgentApplication() {
        super(SizingReportResource.class);
    }

    /** For the OpenAPI generator, which does not read the servlet's path from web.xml. */
    public static final class Documented extends AgentApplication {
        public Documented() {
            super(WithServletPath.class);
        }
    }

    @Path("agent")
    static final class WithServletPath extends SizingReportResource {}
}
