package org.bulkhead.qosprobe.web;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.InputStream;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.qosprobe.report.ReportFile;
import org.bulkhead.qosprobe.run.DefaultQosprobeService;
import org.bulkhead.qosprobe.run.RunScheduler;

/** Described in apidoc/swagger.json. */
@Path("/")
public final class QosprobeResource extends RestResource {
    @GET
    @Path("status")
    public Response status() {
        return ok(service(RunScheduler.class).status());
    }

    @GET
    @Path("endpoints")
    public Response endpoints() {
        return ok(service(RunScheduler.class).endpoints(query()));
    }

    @GET
    @Path("runs")
    public Response runs() {
        return ok(service(RunScheduler.class).list(query()));
    }

    @POST
    @Path("runs")
    public Response start(InputStream stream) {
        JsonNode run = service(RunScheduler.class).start(body(stream), actor());
        return json(201, run)
                .header("Location", "/onos/qosprobe/runs/" + run.get("id").asText())
                .build();
    }

    @GET
    @Path("runs/{id}")
    public Response run(@PathParam("id") String id) {
        return ok(service(RunScheduler.class).get(id));
    }

    @DELETE
    @Path("runs/{id}")
    public Response cancel(@PathParam("id") String id) {
        return json(202, service(RunScheduler.class).cancel(id, actor())).build();
    }

    @GET
    @Path("runs/{id}/plots/{name}")
    public Response plot(@PathParam("id") String id, @PathParam("name") String name) {
        return file("inline", service(DefaultQosprobeService.class).plot(id, name));
    }

    @GET
    @Path("profiles")
    public Response profiles() {
        return ok(service(DefaultQosprobeService.class).profiles(query()));
    }

    @GET
    @Path("profiles/{device}")
    public Response profile(@PathParam("device") String device) {
        return ok(service(DefaultQosprobeService.class).profile(device));
    }

    @DELETE
    @Path("profiles/{device}")
    public Response forget(@PathParam("device") String device) {
        service(DefaultQosprobeService.class).forget(device, actor());
        return Response.noContent().build();
    }

    @GET
    @Path("export")
    public Response export() {
        return file("attachment", service(DefaultQosprobeService.class).export(queryFields()));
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
