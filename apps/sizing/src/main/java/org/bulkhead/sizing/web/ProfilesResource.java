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
import javax.ws.rs.core.Response;
import org.bulkhead.northbound.api.Query;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.sizing.api.Estimate;
import org.bulkhead.sizing.api.FunctionProfile;
import org.bulkhead.sizing.api.InstanceStatus;
import org.bulkhead.sizing.api.ProfileSummary;
import org.bulkhead.sizing.api.ProfilingRequest;
import org.bulkhead.sizing.api.ProfilingRun;
import org.bulkhead.sizing.api.SizingService;
import org.bulkhead.sizing.api.SizingStatus;
import org.bulkhead.sizing.api.WorkingPoint;

/** Profiles, and the runs that make them. */
@Api("profiles")
@Path("/")
public final class ProfilesResource extends RestResource {
    @GET
    @Path("status")
    @ApiOperation("Counts and warnings")
    public SizingStatus status() {
        return sizing().status();
    }

    @GET
    @Path("instances")
    @ApiOperation("The instances that agents report")
    public List<InstanceStatus> instances() {
        return sizing().instances();
    }

    @GET
    @Path("profiles")
    @ApiOperation("The profiles, with their models' scores")
    public List<ProfileSummary> profiles() {
        return sizing().profiles();
    }

    @GET
    @Path("profiles/{name}")
    @ApiOperation("Exports a profile")
    public FunctionProfile profile(@PathParam("name") String name) {
        return sizing().profile(name);
    }

    @PUT
    @Path("profiles/{name}")
    @ApiOperation("Imports a profile under a new name")
    public ProfileSummary importProfile(@PathParam("name") String name, FunctionProfile profile) {
        return sizing().importProfile(name, profile, actor());
    }

    @DELETE
    @Path("profiles/{name}")
    @ApiOperation("Removes a profile and its run")
    public void removeProfile(@PathParam("name") String name) {
        sizing().removeProfile(name, actor());
    }

    @GET
    @Path("profiles/{name}/prediction")
    @Query(WorkingPoint.class)
    @ApiOperation("The 95th percentile in milliseconds at a working point")
    public Estimate predict(@PathParam("name") String name) {
        return sizing().predict(name, queryFields().as(WorkingPoint.class));
    }

    @GET
    @Path("profiles/{name}/chart")
    @Query(WorkingPoint.class)
    @ApiOperation("Latency over CPU, with the samples and a working point if one is given, as SVG")
    public Response chart(@PathParam("name") String name) {
        Optional<WorkingPoint> point =
                query().isEmpty() ? Optional.empty() : Optional.of(queryFields().as(WorkingPoint.class));
        return svg(new ProfileChart(sizing(), name, point).draw().inline().toString());
    }

    @GET
    @Path("runs")
    @ApiOperation("The runs, with their progress")
    public List<ProfilingRun> runs() {
        return sizing().runs();
    }

    @POST
    @Path("runs")
    @ApiOperation(value = "Begins to profile a test instance", code = 201, response = ProfilingRun.class)
    public Response start(ProfilingRequest request) {
        return created(sizing().startRun(request, actor()));
    }

    @POST
    @Path("runs/{name}/cancel")
    @ApiOperation("Stops a run, and keeps its samples")
    public ProfilingRun cancel(@PathParam("name") String name) {
        return sizing().cancelRun(name, actor());
    }

    @POST
    @Path("runs/{name}/resume")
    @ApiOperation("Goes on with a run that was cancelled or has failed")
    public ProfilingRun resume(@PathParam("name") String name) {
        return sizing().resumeRun(name, actor());
    }

    private static SizingService sizing() {
        return service(SizingService.class);
    }
}
