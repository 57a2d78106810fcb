package org.bulkhead.sizing.web;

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
import org.bulkhead.sizing.api.SizingReport;
import org.bulkhead.sizing.api.SizingService;

/** What agents call. The body is a stream, so that it is not read before the token is checked. */
@Api("agent, with a token instead of a login")
@Path("/")
public class SizingReportResource extends AgentResource {
    @POST
    @Path("report")
    @ApiOperation("An agent's instances and measurements; the reply has its quotas and its task")
    @ApiImplicitParams(@ApiImplicitParam(name = "body", paramType = "body", dataTypeClass = SizingReport.class))
    public SizingReport.SizingReply report(@ApiParam(hidden = true) InputStream stream) {
        Actor agent = actor();
        return service(SizingService.class).report(body(stream).as(SizingReport.class), agent);
    }

    @Override
    protected AgentTokens tokens() {
        return service(SizingService.class).agents();
    }
}
