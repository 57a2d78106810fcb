package org.bulkhead.fwoffload.web;

import java.io.InputStream;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.RestResource;

/** Described in apidoc/swagger.json. */
@Path("/")
public final class OffloadResource extends RestResource {
    @GET
    @Path("status")
    public Response status() {
        return ok(app().status());
    }

    @GET
    @Path("firewalls")
    public Response firewalls() {
        return ok(app().firewalls(query()));
    }

    @PUT
    @Path("firewalls/{name}/drain")
    public Response drain(@PathParam("name") String name) {
        return ok(app().drain(name, flag("force"), actor()));
    }

    @DELETE
    @Path("firewalls/{name}/drain")
    public Response undrain(@PathParam("name") String name) {
        return ok(app().undrain(name, actor()));
    }

    @GET
    @Path("devices")
    public Response devices() {
        return ok(app().devices(query()));
    }

    @GET
    @Path("offloads")
    public Response offloads() {
        return ok(app().offloads(query()));
    }

    @POST
    @Path("offloads")
    public Response request(InputStream stream) {
        return json(202, app().request(body(stream), actor())).build();
    }

    @GET
    @Path("vetoes")
    public Response vetoes() {
        return ok(app().vetoes(query()));
    }

    @POST
    @Path("vetoes")
    public Response veto(InputStream stream) {
        return json(201, app().veto(body(stream), actor())).build();
    }

    @GET
    @Path("connections")
    public Response connections() {
        return ok(app().connections(query()));
    }

    @GET
    @Path("records")
    public Response records() {
        return ok(app().records(query()));
    }

    @GET
    @Path("tables")
    public Response tables() {
        return ok(app().tables(query()));
    }

    @GET
    @Path("model")
    public Response model() {
        return ok(app().model());
    }

    @PUT
    @Path("policy")
    public Response choosePolicy(InputStream stream) {
        return ok(app().choosePolicy(body(stream), actor()));
    }

    private static OffloadService app() {
        return service(OffloadService.class);
    }
}
