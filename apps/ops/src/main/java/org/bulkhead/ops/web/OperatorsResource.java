package org.bulkhead.ops.web;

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
import javax.ws.rs.core.Response;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.ops.operator.ConsoleSsoSettings;
import org.bulkhead.ops.operator.OperatorManager;
import org.bulkhead.ops.operator.TokenInfo;
import org.bulkhead.ops.operator.TokenRequest;

/** API tokens, and the console's single sign-on. */
@Api("operators")
@Path("/")
public final class OperatorsResource extends RestResource {
    @GET
    @Path("tokens")
    @ApiOperation("The API tokens, expired ones too")
    public List<TokenInfo> tokens() {
        return operators().tokens().list();
    }

    @POST
    @Path("tokens")
    @ApiOperation(value = "Makes an API token, and shows it once", code = 201, response = TokenInfo.IssuedToken.class)
    public Response issue(TokenRequest request) {
        return created(operators().tokens().issue(request, operator()));
    }

    @DELETE
    @Path("tokens/{name}")
    @ApiOperation("Revokes an API token")
    public void revoke(@PathParam("name") String name) {
        operators().tokens().revoke(name, actor());
    }

    @GET
    @Path("sso")
    @ApiOperation("The console's single sign-on")
    public ConsoleSsoSettings.ConsoleSsoInfo sso() {
        return operators().sso().settings();
    }

    @PUT
    @Path("sso")
    @ApiOperation("Tries the settings and, if they work, uses them")
    public ConsoleSsoSettings.ConsoleSsoInfo setSso(ConsoleSsoSettings settings) {
        return operators().sso().configure(Optional.of(settings), actor());
    }

    @DELETE
    @Path("sso")
    @ApiOperation("Stops using single sign-on, which ends its sessions")
    public ConsoleSsoSettings.ConsoleSsoInfo removeSso() {
        return operators().sso().configure(Optional.empty(), actor());
    }

    private static OperatorManager operators() {
        return service(OperatorManager.class);
    }
}
