package org.bulkhead.fwoffload.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiImplicitParam;
import io.swagger.annotations.ApiImplicitParams;
import io.swagger.annotations.ApiOperation;
import io.swagger.annotations.ApiParam;
import java.io.InputStream;
import java.util.List;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.core.Response;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.BackendReport;
import org.bulkhead.fwoffload.api.BackendStatus;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.fwoffload.api.FlowHint;
import org.bulkhead.fwoffload.api.HintStatus;
import org.bulkhead.fwoffload.api.OverlayService;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentResource;
import org.bulkhead.northbound.api.AgentTokens;

/** What backends and tenants' applications call. Bodies are streams, so that none is read before the token is checked. */
@Api("application, with a token instead of a login")
@Path("application")
public class ApplicationResource extends AgentResource {
    /** The answer to a heartbeat. */
    @RequiredArgsConstructor
    public static final class OwnBackends {
        public final List<BackendStatus> backends;
    }

    @POST
    @Path("health")
    @ApiOperation("A backend's heartbeat")
    @ApiImplicitParams(@ApiImplicitParam(name = "body", paramType = "body", dataTypeClass = BackendReport.class))
    public OwnBackends health(@ApiParam(hidden = true) InputStream stream) {
        Actor application = actor();
        return new OwnBackends(
                service(BalancerService.class).report(body(stream).as(BackendReport.class), application));
    }

    @POST
    @Path("hints")
    @ApiOperation(value = "States a flow's priority and lifespan", code = 201, response = HintStatus.class)
    @ApiImplicitParams(@ApiImplicitParam(name = "body", paramType = "body", dataTypeClass = FlowHint.class))
    public Response hint(@ApiParam(hidden = true) InputStream stream) {
        Actor application = actor();
        return created(service(OverlayService.class).hint(body(stream).as(FlowHint.class), application));
    }

    @Override
    protected AgentTokens tokens() {
        return service(BalancerService.class).applications();
    }
}
