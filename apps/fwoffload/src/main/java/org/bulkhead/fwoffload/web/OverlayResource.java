package org.bulkhead.fwoffload.web;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import javax.ws.rs.GET;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import org.bulkhead.fwoffload.api.HintStatus;
import org.bulkhead.fwoffload.api.OverlayFlow;
import org.bulkhead.fwoffload.api.OverlayMap;
import org.bulkhead.fwoffload.api.OverlayService;
import org.bulkhead.northbound.api.RestResource;
import org.onosproject.net.ConnectPoint;

/** The overlay's map, and what is offloaded. */
@Api("overlay")
@Path("overlay")
public final class OverlayResource extends RestResource {
    /** Where a workload is now. */
    public static final class WorkloadPort {
        @JsonProperty(required = true)
        public ConnectPoint port;
    }

    @GET
    @ApiOperation("The map of racks, hypervisors and tenants")
    public OverlayMap map() {
        return overlay().map();
    }

    @PUT
    @ApiOperation("Replaces it")
    public OverlayMap setMap(OverlayMap map) {
        return overlay().setMap(map, actor());
    }

    @PUT
    @Path("tenants/{tenant}/workloads/{workload}/port")
    @ApiOperation("Follows a workload to another port")
    public OverlayMap.Workload move(
            @PathParam("tenant") String tenant, @PathParam("workload") String workload, WorkloadPort moved) {
        return overlay().move(tenant, workload, moved.port, actor());
    }

    @GET
    @Path("flows")
    @ApiOperation("The pairs of workloads that are heavy or have a priority, most useful first")
    public List<OverlayFlow> flows() {
        return overlay().flows();
    }

    @GET
    @Path("hints")
    @ApiOperation("The applications' hints")
    public List<HintStatus> hints() {
        return overlay().hints();
    }

    private static OverlayService overlay() {
        return service(OverlayService.class);
    }
}
