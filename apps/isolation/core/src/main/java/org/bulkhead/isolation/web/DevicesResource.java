package org.bulkhead.isolation.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.io.InputStream;
import java.util.List;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.isolation.api.DeviceCandidate;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.Query;
import org.bulkhead.northbound.api.UserInput;

/** The devices with no user, on their way into the policy. */
@Api("devices")
@Path("devices")
public final class DevicesResource extends IsolationResource {
    @GET
    @Path("candidates")
    @ApiOperation("The devices that wait for confirmation")
    public List<DeviceCandidate> candidates() {
        return isolation().inventory().candidates();
    }

    @POST
    @Path("candidates")
    @Query(IsolationRequests.DeviceImport.class)
    @ApiOperation(value = "Imports devices for confirmation", consumes = "text/csv")
    public DeviceImportView importDevices(InputStream file) {
        return queryFields().as(IsolationRequests.DeviceImport.class).submit(isolation(), file, actor());
    }

    @DELETE
    @Path("candidates/{mac}")
    @ApiOperation("Forgets an imported device")
    public void dismiss(@PathParam("mac") String mac) {
        isolation().inventory().dismiss(Addresses.mac(UserInput.named("mac", mac)), actor());
    }

    @POST
    @Path("confirm")
    @Query(DryRun.class)
    @ApiOperation(value = "Adds waiting devices to the policy", response = PolicyChangeView.class)
    public Response confirm(IsolationRequests.DeviceConfirmation request) {
        return changed(200, editor().confirmDevices(request.macs));
    }
}
