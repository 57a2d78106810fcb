package org.bulkhead.fwoffload.web;

import java.io.InputStream;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.core.Response;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentResource;
import org.bulkhead.northbound.api.AgentTokens;

/** What firewalls and intrusion detectors call. docs/firewalls.md describes the protocol. */
@Path("/")
public final class FirewallResource extends AgentResource {
    @POST
    @Path("report")
    public Response report(InputStream stream) {
        Actor agent = actor();
        return json(200, service(OffloadService.class).report(body(stream), agent))
                .build();
    }

    @POST
    @Path("offloads")
    public Response request(InputStream stream) {
        Actor agent = actor();
        return json(202, service(OffloadService.class).request(body(stream), agent))
                .build();
    }

    @POST
    @Path("vetoes")
    public Response veto(InputStream stream) {
        Actor agent = actor();
        return json(201, service(OffloadService.class).veto(body(stream), agent))
                .build();
    }

    @Override
    protected AgentTokens tokens() {
        return service(OffloadService.class).agents();
    }
}
