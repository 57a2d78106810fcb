package org.bulkhead.isolation.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import javax.ws.rs.GET;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.isolation.api.LinkChange;
import org.bulkhead.isolation.api.LinkStatus;
import org.bulkhead.isolation.api.LoadSample;
import org.bulkhead.isolation.api.RouteMove;
import org.bulkhead.isolation.api.RoutingService;
import org.bulkhead.isolation.api.SplitStatus;

/** The links' loads, and the routes that follow from them. */
@Api("routing")
@Path("/routing")
public final class RoutingResource extends IsolationResource {
    @GET
    @Path("links")
    @ApiOperation("Each direction of each link, with its load and its forecast")
    public List<LinkStatus> links() {
        return routing().links();
    }

    @PUT
    @Path("links/{switch}/{port}")
    @ApiOperation("Drains a link, ends that, or sets its speed")
    public LinkStatus changeLink(
            @PathParam("switch") String device, @PathParam("port") String port, LinkChange change) {
        return routing().changeLink(portAt(device, port), change, actor());
    }

    @GET
    @Path("links/{switch}/{port}/samples")
    @ApiOperation("What a port has sent lately, beside the forecasts")
    public List<LoadSample> samples(@PathParam("switch") String device, @PathParam("port") String port) {
        return routing().historyOf(portAt(device, port));
    }

    @GET
    @Path("links/{switch}/{port}/chart")
    @ApiOperation("The same as SVG")
    public Response chart(@PathParam("switch") String device, @PathParam("port") String port) {
        return svg(LinkChart.of(samples(device, port)).inline().toString());
    }

    @GET
    @Path("splits")
    @ApiOperation("The traffic that is spread over several paths")
    public List<SplitStatus> splits() {
        return routing().splits();
    }

    @GET
    @Path("moves")
    @ApiOperation("The latest moves of live traffic, newest first")
    public List<RouteMove> moves() {
        return routing().moves();
    }

    private static RoutingService routing() {
        return service(RoutingService.class);
    }
}
