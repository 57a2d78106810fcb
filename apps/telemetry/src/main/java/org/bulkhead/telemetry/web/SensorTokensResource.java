package org.bulkhead.telemetry.web;

import io.swagger.annotations.Api;
import javax.ws.rs.Path;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AgentTokensResource;
import org.bulkhead.telemetry.api.TelemetryService;

/** The tokens of sensors. */
@Api("agents")
@Path("agents")
public final class SensorTokensResource extends AgentTokensResource {
    @Override
    protected AgentTokens tokens() {
        return service(TelemetryService.class).agents();
    }
}
