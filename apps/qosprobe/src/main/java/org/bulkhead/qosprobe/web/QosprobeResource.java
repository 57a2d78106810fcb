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
import org.bulkhead.qosprobe.job.Results;
import org.bulkhead.qosprobe.job.Runs;
import org.bulkhead.qosprobe.report.Export;

/** Described in apidoc/swagger.json. */
@Path("/")
public final class QosprobeResource extends RestResource {
    @GET
    @Path("status")
    public Response status() {
        return ok(service(Runs.class).status());
    }

    @GET
    @Path("endpoints")
    public Response endpoints() {
        return ok(service(Runs.class).endpoints(query()));
    }

    @GET
    @Path("runs")
    public Response runs() {
        return ok(service(Runs.class).list(query()));
    }

    @POST
    @Path("runs")
    public Response start(InputStream stream) {
        JsonNode run = service(Runs.class).start(body(stream), actor());
        return json(201, run)
                .header("Location", "/onos/qosprobe/runs/" + run.get("id").asText())
                .build();
    }

    @GET
    @Path("runs/{id}")
    public Response run(@PathParam("id") String id) {
        return ok(service(Runs.class).get(id));
    }

    @DELETE
    @Path("runs/{id}")
    public Response cancel(@PathParam("id") String id) {
        return json(202, service(Runs.class).cancel(id, actor())).build();
    }

    @GET
    @Path("runs/{id}/plots/{name}")
    public Response plot(@PathParam("id") String id, @PathParam("name") String name) {
        return file("inline", service(Results.class).plot(id, name));
    }

    @GET
    @Path("profiles")
    public Response profiles() {
        return ok(service(Results.class).profiles(query()));
    }

    @GET
    @Path("profiles/{device}")
    public Response profile(@PathParam("device") String device) {
        return ok(service(Results.class).profile(device));
    }

    @DELETE
    @Path("profiles/{device}")
    public Response forget(@PathParam("device") String device) {
        service(Results.class).forget(device, actor());
        return Response.noContent().build();
    }

    @GET
    @Path("export")
    public Response export() {
        return file("attachment", service(Results.class).export(queryFields()));
    }

    private static Response file(String disposition, Export export) {
        return Response.ok(export.text, export.mediaType + "; charset=utf-8")
                .header("Content-Disposition", disposition + "; filename=\"" + export.fileName + '"')
                .header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox")
                .header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-store")
                .build();
    }
}
