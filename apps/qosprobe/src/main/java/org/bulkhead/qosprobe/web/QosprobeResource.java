package org.bulkhead.qosprobe.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.northbound.api.Query;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.qosprobe.api.ProbeEndpoint;
import org.bulkhead.qosprobe.api.ProbeProfile;
import org.bulkhead.qosprobe.api.ProbeRequest;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.QosprobeService;
import org.bulkhead.qosprobe.api.QosprobeStatus;
import org.bulkhead.qosprobe.report.ReportFile;

/** Runs, profiles and their exports. */
@Api("qosprobe")
@Path("/")
public final class QosprobeResource extends RestResource {
    @GET
    @Path("status")
    @ApiOperation("The limits in force")
    public QosprobeStatus status() {
        return qosprobe().status();
    }

    @GET
    @Path("endpoints")
    @ApiOperation("Where the agents' hosts are plugged in")
    public List<ProbeEndpoint> endpoints() {
        return qosprobe().endpoints();
    }

    @GET
    @Path("runs")
    @ApiOperation("The runs without their series, newest first")
    public List<ProbeRun> runs() {
        return qosprobe().runs();
    }

    @POST
    @Path("runs")
    @ApiOperation(
            value = "Starts a run",
            notes = "409 if an agent is away, or a port is in use",
            code = 201,
            response = ProbeRun.class)
    public Response start(ProbeRequest request) {
        ProbeRun run = qosprobe().start(request, actor());
        return json(201, run)
                .header("Location", "/onos/qosprobe/runs/" + run.id)
                .build();
    }

    @GET
    @Path("runs/{id}")
    @ApiOperation("A run, and once it has ended its series")
    public ProbeRun run(@PathParam("id") String id) {
        return qosprobe().run(id);
    }

    @DELETE
    @Path("runs/{id}")
    @ApiOperation(
            value = "Cancels a run, which stays running until its rules are gone",
            code = 202,
            response = ProbeRun.class)
    public Response cancel(@PathParam("id") String id) {
        return json(202, qosprobe().cancel(id, actor())).build();
    }

    @GET
    @Path("runs/{id}/plots/{name}")
    @ApiOperation(value = "One of a run's plots", produces = "image/svg+xml")
    public Response plot(@PathParam("id") String id, @PathParam("name") String name) {
        return file("inline", ReportFile.plot(qosprobe(), id, name));
    }

    @GET
    @Path("profiles")
    @ApiOperation("The switches that have been probed")
    public List<ProbeProfile> profiles() {
        return qosprobe().profiles();
    }

    @GET
    @Path("profiles/{device}")
    @ApiOperation("A switch's profile")
    public ProbeProfile profile(@PathParam("device") String device) {
        return qosprobe().profile(device);
    }

    @DELETE
    @Path("profiles/{device}")
    @ApiOperation("Makes a switch count as never probed")
    public void forget(@PathParam("device") String device) {
        qosprobe().forgetProfile(device, actor());
    }

    @GET
    @Path("export")
    @Query(ReportFile.Options.class)
    @ApiOperation(
            value = "Profiles and runs as a file",
            notes = "format is json, csv (figures), series (raw values) or html; runs has ids with commas between them",
            produces = "application/json,text/csv,text/html")
    public Response export() {
        return file("attachment", ReportFile.export(qosprobe(), queryFields().as(ReportFile.Options.class)));
    }

    private static QosprobeService qosprobe() {
        return service(QosprobeService.class);
    }

    private static Response file(String disposition, ReportFile export) {
        return Response.ok(export.text, export.mediaType + "; charset=utf-8")
                .header("Content-Disposition", disposition + "; filename=\"" + export.fileName + '"')
                .header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox")
                .header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-store")
                .build();
    }
}
