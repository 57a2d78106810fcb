package org.bulkhead.isolation.portal.web;

import java.io.InputStream;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.isolation.portal.admin.DefaultAccountService;
import org.bulkhead.isolation.portal.admin.DefaultPortalService;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.runtime.api.Json;

/** Local accounts. */
@Path("accounts")
public final class AccountsResource extends RestResource {
    @GET
    public Response list() {
        return ok(accounts().list(query()));
    }

    @POST
    public Response create(InputStream body) {
        return json(201, accounts().create(Json.read(body, MAX_BODY_BYTES), actor()))
                .build();
    }

    @GET
    @Path("{name}")
    public Response get(@PathParam("name") String name) {
        return ok(accounts().get(name));
    }

    @PUT
    @Path("{name}")
    public Response update(@PathParam("name") String name, InputStream body) {
        return ok(accounts().update(name, Json.read(body, MAX_BODY_BYTES), actor()));
    }

    @DELETE
    @Path("{name}")
    public Response delete(@PathParam("name") String name) {
        accounts().delete(name, actor());
        return Response.noContent().build();
    }

    private static DefaultAccountService accounts() {
        return service(DefaultPortalService.class).accounts;
    }
}
