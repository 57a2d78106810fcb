package org.bulkhead.isolation.portal.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.stream.Stream;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.isolation.portal.api.AccountInfo;
import org.bulkhead.isolation.portal.api.AccountRequest;
import org.bulkhead.isolation.portal.api.AccountService;
import org.bulkhead.isolation.portal.api.IssuedAccount;
import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.northbound.api.RequiresRole;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.Role;

/** Local accounts. */
@Api("accounts")
@Path("accounts")
public final class AccountsResource extends RestResource {
    @GET
    @ApiOperation("The local accounts")
    public Stream<AccountInfo> accounts() {
        return accountService().list();
    }

    @POST
    @ApiOperation(
            value = "Adds an account; without a password it gets a one-time one",
            code = 201,
            response = IssuedAccount.class)
    public Response create(AccountRequest request) {
        return created(accountService().create(request, actor()));
    }

    @GET
    @Path("{name}")
    @ApiOperation("One account")
    public AccountInfo get(@PathParam("name") String name) {
        return accountService().get(name);
    }

    @PUT
    @Path("{name}")
    @ApiOperation("Changes the fields given, and ends the access that no longer follows")
    public AccountInfo update(@PathParam("name") String name, AccountRequest request) {
        return accountService().update(name, request, actor());
    }

    @POST
    @Path("{name}/reset-password")
    @ApiOperation("Gives an account a one-time password, and signs its user out")
    @RequiresRole(Role.HELPDESK)
    public IssuedAccount resetPassword(@PathParam("name") String name) {
        return accountService().resetPassword(name, new AccountRequest(), actor());
    }

    @DELETE
    @Path("{name}")
    @ApiOperation("Deletes an account, with its sessions and grants")
    public void delete(@PathParam("name") String name) {
        accountService().delete(name, actor());
    }

    private static AccountService accountService() {
        return service(PortalService.class).accounts();
    }
}
