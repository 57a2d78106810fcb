package org.bulkhead.isolation.dot1x.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import java.util.Optional;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import org.bulkhead.isolation.dot1x.api.Dot1xService;
import org.bulkhead.isolation.dot1x.api.Dot1xSession;
import org.bulkhead.isolation.dot1x.api.Dot1xSettings;
import org.bulkhead.isolation.dot1x.api.Dot1xStatus;
import org.bulkhead.northbound.api.RequiresRole;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.Role;

/** The settings and the sessions of 802.1X. */
@Api("dot1x")
@Path("/")
public final class Dot1xResource extends RestResource {
    @GET
    @Path("status")
    @ApiOperation("Counts and warnings")
    public Dot1xStatus status() {
        return dot1x().status();
    }

    @GET
    @Path("settings")
    @ApiOperation("The RADIUS servers and the access points")
    public Dot1xSettings.Dot1xInfo settings() {
        return dot1x().settings();
    }

    @PUT
    @Path("settings")
    @ApiOperation("Replaces the settings. Sessions go on.")
    public Dot1xSettings.Dot1xInfo configure(Dot1xSettings settings) {
        return dot1x().configure(Optional.of(settings), actor());
    }

    @DELETE
    @Path("settings")
    @ApiOperation("Switches 802.1X off, which ends its sessions")
    public Dot1xSettings.Dot1xInfo switchOff() {
        return dot1x().configure(Optional.empty(), actor());
    }

    @GET
    @Path("sessions")
    @ApiOperation("The devices that a RADIUS server has accepted")
    public List<Dot1xSession> sessions() {
        return dot1x().sessions();
    }

    @POST
    @Path("sessions/{id}/reauthenticate")
    @ApiOperation("Asks the server about a device now")
    @RequiresRole(Role.HELPDESK)
    public void reauthenticate(@PathParam("id") String id) {
        dot1x().reauthenticate(id, actor());
    }

    @DELETE
    @Path("sessions/{id}")
    @ApiOperation("Ends a device's access until it signs in again")
    @RequiresRole(Role.HELPDESK)
    public void disconnect(@PathParam("id") String id) {
        dot1x().disconnect(id, actor());
    }

    private static Dot1xService dot1x() {
        return service(Dot1xService.class);
    }
}
