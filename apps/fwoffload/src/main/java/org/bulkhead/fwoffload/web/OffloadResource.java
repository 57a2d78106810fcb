package org.bulkhead.fwoffload.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiImplicitParam;
import io.swagger.annotations.ApiImplicitParams;
import io.swagger.annotations.ApiOperation;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.fwoffload.api.BypassTableUse;
import org.bulkhead.fwoffload.api.ConnectionFields;
import org.bulkhead.fwoffload.api.FirewallAssignment;
import org.bulkhead.fwoffload.api.FirewallStatus;
import org.bulkhead.fwoffload.api.InspectedConnection;
import org.bulkhead.fwoffload.api.ModelQuality;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.api.OffloadStatus;
import org.bulkhead.fwoffload.api.Veto;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.SvgChart;

/** Firewalls, and the connections that bypass them. */
@Api("fwoffload")
@Path("/")
public final class OffloadResource extends RestResource {
    @GET
    @Path("status")
    @ApiOperation("The settings in force, warnings, and the traffic of the last ten minutes")
    public OffloadStatus status() {
        return offload().status();
    }

    @GET
    @Path("firewalls")
    @ApiOperation("The pool")
    public List<FirewallStatus> firewalls() {
        return offload().firewalls();
    }

    @PUT
    @Path("firewalls/{name}/drain")
    @ApiOperation("Gives a firewall no new device, and moves its own as they fall idle")
    @ApiImplicitParams(
            @ApiImplicitParam(name = "force", paramType = "query", dataType = "boolean", value = "Moves them all now"))
    public FirewallStatus drain(@PathParam("name") String name) {
        return offload().drain(name, flag("force"), actor());
    }

    @DELETE
    @Path("firewalls/{name}/drain")
    @ApiOperation("Puts a drained firewall back into service")
    public FirewallStatus undrain(@PathParam("name") String name) {
        return offload().undrain(name, actor());
    }

    @GET
    @Path("devices")
    @ApiOperation("Each device's firewall")
    public List<FirewallAssignment> devices() {
        return offload().devices();
    }

    @GET
    @Path("offloads")
    @ApiOperation("The connections on a bypass, the last to be evicted first")
    public List<InspectedConnection> offloads() {
        return offload().offloads();
    }

    @POST
    @Path("offloads")
    @ApiOperation(
            value = "Asks for a bypass for an accepted connection, whatever the policy says",
            code = 202,
            response = InspectedConnection.class)
    public Response request(ConnectionFields connection) {
        return json(202, offload().request(connection.toTuple(), actor())).build();
    }

    @GET
    @Path("vetoes")
    @ApiOperation("The connections that must stay on their firewall")
    public List<Veto> vetoes() {
        return offload().vetoes();
    }

    @POST
    @Path("vetoes")
    @ApiOperation(
            value = "Keeps a connection on its firewall, and removes its bypass",
            code = 201,
            response = Veto.class)
    public Response veto(Veto.NewVeto veto) {
        return created(offload().veto(veto.toTuple(), veto.reason, actor()));
    }

    @GET
    @Path("connections")
    @ApiOperation("The open connections, heaviest first")
    public List<InspectedConnection> connections() {
        return offload().connections();
    }

    @GET
    @Path("records")
    @ApiOperation("The latest 10,000 connections that ended, newest first")
    public Stream<InspectedConnection> records() {
        return offload().records();
    }

    @GET
    @Path("tables")
    @ApiOperation("Each switch's bypass rules and budget")
    public List<BypassTableUse> tables() {
        return offload().tables();
    }

    @GET
    @Path("model")
    @ApiOperation("How well first packets predict large connections")
    public ModelQuality model() {
        return offload().model();
    }

    @PUT
    @Path("policy")
    @ApiOperation("Chooses the policy")
    public PolicyChoice setPolicy(PolicyChoice choice) {
        offload().setPolicy(choice.policy, actor());
        return choice;
    }

    @GET
    @Path("charts/traffic")
    @ApiOperation(value = "The console's chart", hidden = true)
    public Response trafficChart() {
        int minutes = queryFields().withFields("utcOffset").integerOr("utcOffset", 0, -1_080, 1_080);
        SvgChart chart = TrafficChart.of(offload().status().traffic, ZoneOffset.ofTotalSeconds(60 * minutes));
        return svg(chart.inline().toString());
    }

    private static OffloadService offload() {
        return service(OffloadService.class);
    }
}
