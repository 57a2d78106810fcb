package org.bulkhead.isolation.web;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.InputStream;
import java.net.URI;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.PATCH;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.common.rest.RestResource;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.json.Operations;

/** Who may use what, until when. */
@Path("grants")
public final class GrantsResource extends RestResource {
    @GET
    public Response list() {
        return ok(operations().grants(query()));
    }

    @POST
    public Response grant(InputStream stream) {
        JsonNode grant = operations().grant(body(stream), header("Idempotency-Key"), actor());
        return json(201, grant)
                .location(URI.create("grants/" + grant.get("id").asText()))
                .build();
    }

    @GET
    @Path("{id}")
    public Response find(@PathParam("id") String id) {
        return ok(operations().findGrant(id));
    }

    @PATCH
    @Path("{id}")
    public Response extend(@PathParam("id") String id, InputStream stream) {
        return ok(operations().extend(id, body(stream), actor()));
    }

    @DELETE
    @Path("{id}")
    public Response revoke(@PathParam("id") String id) {
        operations().revoke(id, actor());
        return Response.noContent().build();
    }

    private static Operations operations() {
        return new Operations(service(IsolationService.class));
    }
}
