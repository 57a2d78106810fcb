package org.bulkhead.sizing.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import java.util.Optional;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import org.bulkhead.northbound.api.Query;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.sizing.api.ChainStatus;
import org.bulkhead.sizing.api.Recommendation;
import org.bulkhead.sizing.api.ServiceChain;
import org.bulkhead.sizing.api.SizingService;
import org.bulkhead.sizing.api.Workload;

/** Chains, and their allocations. */
@Api("chains")
@Path("chains")
public final class ChainsResource extends RestResource {
    @GET
    @ApiOperation("The chains, as they are measured now")
    public List<ChainStatus> chains() {
        return sizing().chains();
    }

    @PUT
    @Path("{name}")
    @ApiOperation("Adds or replaces a chain")
    public ChainStatus set(@PathParam("name") String name, ServiceChain chain) {
        return sizing().setChain(name, chain, actor());
    }

    @DELETE
    @Path("{name}")
    @ApiOperation("Removes a chain, and leaves its quotas")
    public void remove(@PathParam("name") String name) {
        sizing().removeChain(name, actor());
    }

    @GET
    @Path("{name}/recommendation")
    @Query(Workload.class)
    @ApiOperation("The cheapest allocation for a workload, by default the measured one")
    public Recommendation recommend(@PathParam("name") String name) {
        return sizing().recommend(name, workload());
    }

    @POST
    @Path("{name}/apply")
    @Query(Workload.class)
    @ApiOperation("Applies that")
    public Recommendation apply(@PathParam("name") String name) {
        return sizing().apply(name, workload(), actor());
    }

    private Optional<Workload> workload() {
        return query().isEmpty() ? Optional.empty() : Optional.of(queryFields().as(Workload.class));
    }

    private static SizingService sizing() {
        return service(SizingService.class);
    }
}
