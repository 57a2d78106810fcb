package org.bulkhead.dosguard.web;

import java.io.InputStream;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.dosguard.analysis.Plan;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.runtime.api.Json;

/** Described in apidoc/swagger.json. */
@Path("/")
public final class DosguardResource extends RestResource {
    @GET
    @Path("status")
    public Response status() {
        return ok(dosguard().status());
    }

    @GET
    @Path("senders")
    public Response senders() {
        return ok(dosguard().senders(query()));
    }

    @GET
    @Path("mitigations")
    public Response mitigations() {
        return ok(dosguard().mitigations(query()));
    }

    @DELETE
    @Path("mitigations/{id}")
    public Response lift(@PathParam("id") String id) {
        dosguard().lift(id, actor());
        return Response.noContent().build();
    }

    @GET
    @Path("incidents")
    public Response incidents() {
        return ok(dosguard().incidents(query()));
    }

    @GET
    @Path("incidents/{id}")
    public Response incident(@PathParam("id") String id) {
        return ok(dosguard().incident(id));
    }

    @GET
    @Path("limits")
    public Response limits() {
        return ok(dosguard().limits());
    }

    @PUT
    @Path("limits")
    public Response replaceLimits(InputStream stream) {
        return ok(dosguard().replaceLimits(Json.read(stream, MAX_BODY_BYTES), actor()));
    }

    @GET
    @Path("webhook")
    public Response webhook() {
        return ok(dosguard().webhook());
    }

    @PUT
    @Path("webhook")
    public Response setWebhook(InputStream stream) {
        return ok(dosguard().setWebhook(Json.read(stream, MAX_BODY_BYTES), actor()));
    }

    @DELETE
    @Path("webhook")
    public Response removeWebhook() {
        dosguard().setWebhook(null, actor());
        return Response.noContent().build();
    }

    @GET
    @Path("plan")
    public Response plan() {
        return ok(Plan.answer(queryFields()));
    }

    private static DosguardService dosguard() {
        return service(DosguardService.class);
    }
}
