package org.bulkhead.telemetry.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiImplicitParam;
import io.swagger.annotations.ApiImplicitParams;
import io.swagger.annotations.ApiOperation;
import io.swagger.annotations.ApiParam;
import java.io.InputStream;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentResource;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.telemetry.api.SensorReport;
import org.bulkhead.telemetry.api.TelemetryService;

/** What sensors call. The body is a stream, so that none is read before the token is checked. */
@Api("agent, with a token instead of a login")
@Path("/")
public class SensorResource extends AgentResource {
    @POST
    @Path("report")
    @ApiOperation("A sensor's heartbeat and counts. The answer has its tasks.")
    @ApiImplicitParams(@ApiImplicitParam(name = "body", paramType = "body", dataTypeClass = SensorReport.class))
    public SensorReport.Reply report(@ApiParam(hidden = true) InputStream stream) {
        Actor sensor = actor();
        return service(TelemetryService.class).report(body(stream).as(SensorReport.class), sensor);
    }

    @Override
    protected AgentTokens tokens() {
        return service(TelemetryService.class).agents();
    }
}
