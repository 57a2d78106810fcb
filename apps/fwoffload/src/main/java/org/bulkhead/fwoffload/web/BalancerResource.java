package org.bulkhead.fwoffload.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import org.bulkhead.fwoffload.api.BackendPool;
import org.bulkhead.fwoffload.api.BackendStatus;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.fwoffload.api.NamedPool;
import org.bulkhead.northbound.api.RestResource;

/** Pools, and their backends. */
@Api("balancer")
@Path("balancer")
public final class BalancerResource extends RestResource {
    @GET
    @Path("pools")
    @ApiOperation("The pools")
    public List<NamedPool> pools() {
        return balancer().pools();
    }

    @GET
    @Path("pools/{name}")
    @ApiOperation("A pool, as PUT takes it")
    public BackendPool pool(@PathParam("name") String name) {
        return balancer().pool(name);
    }

    @PUT
    @Path("pools/{name}")
    @ApiOperation("Adds or replaces a pool. Its connections stay on their backends.")
    public NamedPool set(@PathParam("name") String name, BackendPool pool) {
        return balancer().setPool(name, pool, actor());
    }

    @DELETE
    @Path("pools/{name}")
    @ApiOperation("Removes a pool, and cuts its connections")
    public void remove(@PathParam("name") String name) {
        balancer().removePool(name, actor());
    }

    @GET
    @Path("backends")
    @ApiOperation("The backends, as they are now")
    public List<BackendStatus> backends() {
        return balancer().backends();
    }

    @PUT
    @Path("pools/{name}/backends/{backend}/drain")
    @ApiOperation("Gives a backend no new connections")
    public BackendStatus drain(@PathParam("name") String name, @PathParam("backend") String backend) {
        return balancer().setDrained(name, backend, true, actor());
    }

    @DELETE
    @Path("pools/{name}/backends/{backend}/drain")
    @ApiOperation("Puts it back")
    public BackendStatus undrain(@PathParam("name") String name, @PathParam("backend") String backend) {
        return balancer().setDrained(name, backend, false, actor());
    }

    private static BalancerService balancer() {
        return service(BalancerService.class);
    }
}
