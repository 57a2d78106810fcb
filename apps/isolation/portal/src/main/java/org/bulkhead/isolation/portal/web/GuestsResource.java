package org.bulkhead.isolation.portal.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.isolation.portal.api.GuestInfo;
import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.isolation.portal.api.VoucherRequest;
import org.bulkhead.northbound.api.RequiresRole;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.Role;

/** Vouchers and guests. */
@Api("guests")
@Path("guests")
public final class GuestsResource extends RestResource {
    @GET
    @ApiOperation("The vouchers, and the guests who have or ask for access")
    public List<GuestInfo> guests() {
        return portal().guests();
    }

    @POST
    @ApiOperation(value = "Makes vouchers, and shows their codes once", code = 201, response = GuestInfo.Vouchers.class)
    @RequiresRole(Role.HELPDESK)
    public Response issue(VoucherRequest request) {
        return created(portal().issueVouchers(request, actor()));
    }

    @DELETE
    @Path("{id}")
    @ApiOperation("Voids a voucher or a request, and ends its guest's access")
    @RequiresRole(Role.HELPDESK)
    public void end(@PathParam("id") String id) {
        portal().endGuest(id, actor());
    }

    private static PortalService portal() {
        return service(PortalService.class);
    }
}
