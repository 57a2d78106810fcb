package org.bulkhead.isolation.web;

import java.io.InputStream;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.audit.AuditSearch;
import org.bulkhead.common.rest.RestResource;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.json.Operations;

/** The devices and their traffic. */
@Path("/")
public final class NetworkResource extends RestResource {
    @GET
    @Path("status")
    public Response status() {
        return ok(operations().status());
    }

    @GET
    @Path("connections")
    public Response connections() {
        return ok(operations().connections(query()));
    }

    @GET
    @Path("trace")
    public Response trace() {
        return ok(operations().trace(queryFields()));
    }

    @GET
    @Path("verify")
    public Response verify() {
        return ok(operations().verify());
    }

    @GET
    @Path("bindings")
    public Response bindings() {
        return ok(operations().bindings(query()));
    }

    @DELETE
    @Path("bindings/{id}")
    public Response unbind(@PathParam("id") String id) {
        operations().unbind(id, actor());
        return Response.noContent().build();
    }

    @GET
    @Path("quarantines")
    public Response quarantines() {
        return ok(operations().quarantines(query()));
    }

    @POST
    @Path("quarantines")
    public Response quarantine(InputStream stream) {
        return json(201, operations().quarantine(body(stream), actor())).build();
    }

    @DELETE
    @Path("quarantines/{device}")
    public Response release(@PathParam("device") String device) {
        operations().release(device, actor());
        return Response.noContent().build();
    }

    @GET
    @Path("trunks")
    public Response trunks() {
        return ok(operations().trunks(query()));
    }

    @POST
    @Path("trunks")
    public Response acceptTrunk(InputStream stream) {
        return json(201, operations().acceptTrunk(body(stream), actor())).build();
    }

    @DELETE
    @Path("trunks/{switch}/{port}")
    public Response forgetTrunk(@PathParam("switch") String device, @PathParam("port") String port) {
        operations().forgetTrunk(device + "/" + port, actor());
        return Response.noContent().build();
    }

    @GET
    @Path("observations")
    public Response observations() {
        return ok(operations().observations(query()));
    }

    @DELETE
    @Path("observations")
    public Response clearObservations() {
        service(IsolationService.class).clearObservations(actor());
        return Response.noContent().build();
    }

    @GET
    @Path("audit")
    public Response audit() {
        return ok(AuditSearch.page(service(AuditLog.class), query()));
    }

    private static Operations operations() {
        return new Operations(service(IsolationService.class));
    }
}
