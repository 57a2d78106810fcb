package org.bulkhead.telemetry.web;

import javax.ws.rs.Path;
import org.bulkhead.northbound.api.AgentApplication;

/** The routes under /onos/telemetry/agent. */
public final class SensorApplication extends AgentApplication {
    public SensorApplication() {
        super(SensorResource.class);
    }

    /** For the OpenAPI generator, which does not read the servlet's path from web.xml. */
    public static final class Documented extends AgentApplication {
        public Documented() {
            super(WithServletPath.class);
        }
    }

    @Path("agent")
    static final class WithServletPath extends SensorResource {}
}
