package org.bulkhead.fwoffload.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiImplicitParam;
import io.swagger.annotations.ApiImplicitParams;
import io.swagger.annotations.ApiOperation;
import io.swagger.annotations.ApiParam;
import java.io.InputStream;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.core.Response;
import org.bulkhead.fwoffload.api.ConnectionFields;
import org.bulkhead.fwoffload.api.FirewallReport;
import org.bulkhead.fwoffload.api.InspectedConnection;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.api.Veto;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentResource;
import org.bulkhead.northbound.api.AgentTokens;

/**
 * What firewalls and intrusion detectors call. Bodies are streams, so that none is read before the token is checked.
 */
@Api("agent, with a token instead of a login")
@Path("/")
public class FirewallResource extends AgentResource {
    @POST
    @Path("report")
    @ApiOperation("A firewall's heartbeat, with the connections that changed")
    @ApiImplicitParams(@ApiImplicitParam(name = "body", paramType = "body", dataTypeClass = FirewallReport.class))
    public FirewallReport.Reply report(@ApiParam(hidden = true) InputStream stream) {
        Actor agent = actor();
        return service(OffloadService.class).report(body(stream).as(FirewallReport.class), agent);
    }

    @POST
    @Path("offloads")
    @ApiOperation(
            value = "Asks for a bypass for an accepted connection, whatever the policy says",
            code = 202,
            response = InspectedConnection.class)
    @ApiImplicitParams(@ApiImplicitParam(name = "body", paramType = "body", dataTypeClass = ConnectionFields.class))
    public Response request(@ApiParam(hidden = true) InputStream stream) {
        Actor agent = actor();
        FiveTuple connection = body(stream).as(ConnectionFields.class).toTuple();
        return json(202, service(OffloadService.class).request(connection, agent))
                .build();
    }

    @POST
    @Path("vetoes")
    @ApiOperation(
            value = "Keeps a connection on its firewall, and removes its bypass",
            code = 201,
            response = Veto.class)
    @ApiImplicitParams(@ApiImplicitParam(name = "body", paramType = "body", dataTypeClass = Veto.NewVeto.class))
    public Response veto(@ApiParam(hidden = true) InputStream stream) {
        Actor agent = actor();
        Veto.NewVeto veto = body(stream).as(Veto.NewVeto.class);
        return created(service(OffloadService.class).veto(veto.toTuple(), veto.reason, agent));
    }

    @Override
    protected AgentTokens tokens() {
        return service(OffloadService.class).agents();
    }
}
