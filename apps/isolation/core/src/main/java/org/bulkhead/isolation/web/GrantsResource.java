package org.bulkhead.isolation.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.net.URI;
import java.util.List;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.HeaderParam;
import javax.ws.rs.PATCH;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.northbound.api.RequiresRole;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** Who may use what, until when. */
@Api("grants")
@Path("grants")
public final class GrantsResource extends IsolationResource {
    @GET
    @ApiOperation("The grants in force")
    public List<Grant> grants() {
        return isolation().grants();
    }

    @POST
    @ApiOperation(value = "Lets a device use a service", code = 201, response = Grant.class)
    @RequiresRole(Role.HELPDESK)
    public Response grant(@HeaderParam("Idempotency-Key") String key, IsolationRequests.NewGrant request) {
        Grant grant = request.submit(isolation(), key, actor());
        return json(201, grant).location(URI.create("grants/" + grant.id)).build();
    }

    @GET
    @Path("{id}")
    @ApiOperation("One grant")
    public Grant find(@PathParam("id") String id) {
        return isolation()
                .findGrant(id)
                .orElseThrow(() -> ApiException.notFound("id: no grant is " + SafeText.quoted(id)));
    }

    @PATCH
    @Path("{id}")
    @ApiOperation("Makes a grant end that many seconds from now")
    @RequiresRole(Role.HELPDESK)
    public Grant extend(@PathParam("id") String id, IsolationRequests.Extension request) {
        return isolation().extend(id, request.seconds, actor());
    }

    @DELETE
    @Path("{id}")
    @ApiOperation("Ends a grant, and cuts the connections that depend on it")
    @RequiresRole(Role.HELPDESK)
    public void revoke(@PathParam("id") String id) {
        isolation().revoke(id, actor());
    }
}
