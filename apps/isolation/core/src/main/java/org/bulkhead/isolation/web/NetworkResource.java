package org.bulkhead.isolation.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import java.util.stream.Stream;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.QueryParam;
import javax.ws.rs.core.Response;
import org.bulkhead.isolation.api.IsolationStatus;
import org.bulkhead.isolation.api.Quarantine;
import org.bulkhead.isolation.api.TrunkState;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.northbound.api.AuditSearch;
import org.bulkhead.northbound.api.Query;
import org.bulkhead.northbound.api.RequiresRole;
import org.bulkhead.northbound.api.Role;

/** The devices and their traffic. */
@Api("network")
@Path("/")
public final class NetworkResource extends IsolationResource {
    @GET
    @Path("status")
    @ApiOperation("Counts, table use and warnings")
    public IsolationStatus status() {
        return isolation().status();
    }

    @GET
    @Path("connections")
    @ApiOperation("The live connections")
    public List<ConnectionView> connections() {
        return ConnectionView.all(isolation());
    }

    @GET
    @Path("trace")
    @Query(IsolationRequests.TraceQuery.class)
    @ApiOperation("Explains what would become of a connection, and sends nothing")
    public TraceView trace() {
        return TraceView.of(isolation()
                .trace(queryFields().as(IsolationRequests.TraceQuery.class).toTuple(isolation())));
    }

    @GET
    @Path("verify")
    @ApiOperation("Checks the switches' real rules against the policy")
    public VerificationView verify() {
        return VerificationView.of(isolation().verify());
    }

    @GET
    @Path("bindings")
    @ApiOperation("The devices and their addresses")
    public List<BindingView> bindings() {
        return BindingView.all(isolation());
    }

    @DELETE
    @Path("bindings/{id}")
    @ApiOperation("Forgets a device, which ends its grants and frees its addresses")
    @RequiresRole(Role.HELPDESK)
    public void unbind(@PathParam("id") String id) {
        isolation().unbind(id, actor());
    }

    @GET
    @Path("quarantines")
    @ApiOperation("The devices in quarantine")
    public List<Quarantine> quarantines() {
        return isolation().quarantines();
    }

    @POST
    @Path("quarantines")
    @ApiOperation(
            value = "Cuts a device off from everything but DHCP and the portal's notice",
            code = 201,
            response = Quarantine.class)
    @RequiresRole(Role.HELPDESK)
    public Response quarantine(IsolationRequests.NewQuarantine request) {
        return created(isolation().quarantine(request.address, request.reason, false, actor()));
    }

    @DELETE
    @Path("quarantines/{device}")
    @ApiOperation("Ends a quarantine, by MAC address or by the address that it was made under")
    @RequiresRole(Role.HELPDESK)
    public void release(@PathParam("device") String device) {
        isolation().release(IsolationRequests.quarantinedDevice(isolation(), device), actor());
    }

    @GET
    @Path("trunks")
    @ApiOperation("The links between switches, accepted or not")
    public List<TrunkState> trunks() {
        return isolation().trunks();
    }

    @POST
    @Path("trunks")
    @ApiOperation(value = "Lets a discovered link carry traffic", code = 201, response = TrunkState.class)
    public Response acceptTrunk(IsolationRequests.TrunkPort request) {
        return created(isolation().acceptTrunk(request.port, actor()));
    }

    @DELETE
    @Path("trunks/{switch}/{port}")
    @ApiOperation("Stops using a link until it is accepted again")
    public void forgetTrunk(@PathParam("switch") String device, @PathParam("port") String port) {
        isolation().forgetTrunk(portAt(device, port), actor());
    }

    @GET
    @Path("observations")
    @ApiOperation("What only audit mode let through")
    public List<ObservationView> observations() {
        return ObservationView.all(isolation());
    }

    @DELETE
    @Path("observations")
    @ApiOperation("Clears the record of audit mode")
    public void clearObservations() {
        isolation().clearObservations(actor());
    }

    /** The parameters are declared so that they are not taken for fields of the rows. */
    @GET
    @Path("audit")
    @ApiOperation("The audit log of all apps, newest first")
    public Stream<AuditRecord> events(
            @QueryParam("stream") String stream,
            @QueryParam("since") String since,
            @QueryParam("until") String until,
            @QueryParam("service") String service,
            @QueryParam("user") String user) {
        return AuditSearch.find(service(AuditLog.class), queryFields());
    }
}
