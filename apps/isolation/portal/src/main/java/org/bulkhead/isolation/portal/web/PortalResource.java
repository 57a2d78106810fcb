package org.bulkhead.isolation.portal.web;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.InputStream;
import java.util.Optional;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.isolation.portal.admin.DefaultPortalService;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.runtime.api.Json;

/** The portal's state and settings, and its accounts as a file. */
@Path("")
public final class PortalResource extends RestResource {
    @GET
    @Path("status")
    public Response status() {
        return ok(admin().status());
    }

    @GET
    @Path("accounts.csv")
    public Response exportAccounts() {
        return Response.ok(admin().accounts.exportCsv(), "text/csv; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=accounts.csv")
                .header("X-Content-Type-Options", "nosniff")
                .build();
    }

    @POST
    @Path("accounts.csv")
    public Response importAccounts(InputStream file) {
        return ok(admin().accounts.importCsv(file, queryFields(), actor()));
    }

    @GET
    @Path("users/{name}")
    public Response user(@PathParam("name") String name) {
        return ok(admin().user(name));
    }

    @POST
    @Path("users/{name}/sign-out")
    public Response signOut(@PathParam("name") String name) {
        return ok(admin().signOut(name, actor()));
    }

    @GET
    @Path("sessions")
    public Response sessions() {
        return ok(admin().sessions(query()));
    }

    @DELETE
    @Path("throttles")
    public Response unlock() {
        admin().unlock(actor());
        return Response.noContent().build();
    }

    @GET
    @Path("requests")
    public Response requests() {
        return ok(admin().requests(query()));
    }

    @POST
    @Path("requests/{id}/decline")
    public Response decline(@PathParam("id") String id, InputStream body) {
        return ok(admin().decline(id, body(body).withFields("comment").field("comment"), actor()));
    }

    @GET
    @Path("directory")
    public Response directory() {
        return ok(admin().settings.directory());
    }

    @PUT
    @Path("directory")
    public Response setDirectory(InputStream body) {
        return ok(admin().setDirectory(document(body), actor()));
    }

    @DELETE
    @Path("directory")
    public Response removeDirectory() {
        return ok(admin().setDirectory(Optional.empty(), actor()));
    }

    @GET
    @Path("certificate")
    public Response certificate() {
        return ok(admin().settings.certificate());
    }

    @PUT
    @Path("certificate")
    public Response setCertificate(InputStream body) {
        return ok(admin().setCertificate(document(body), actor()));
    }

    @DELETE
    @Path("certificate")
    public Response removeCertificate() {
        return ok(admin().setCertificate(Optional.empty(), actor()));
    }

    @GET
    @Path("webhook")
    public Response webhook() {
        return ok(admin().settings.webhook());
    }

    @PUT
    @Path("webhook")
    public Response setWebhook(InputStream body) {
        return ok(admin().setWebhook(document(body), actor()));
    }

    @DELETE
    @Path("webhook")
    public Response removeWebhook() {
        return ok(admin().setWebhook(Optional.empty(), actor()));
    }

    private static Optional<JsonNode> document(InputStream body) {
        return Optional.of(Json.read(body, MAX_BODY_BYTES));
    }

    private static DefaultPortalService admin() {
        return service(DefaultPortalService.class);
    }
}
