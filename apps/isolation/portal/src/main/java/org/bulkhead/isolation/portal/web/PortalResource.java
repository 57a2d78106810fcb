package org.bulkhead.isolation.portal.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiModelProperty;
import io.swagger.annotations.ApiOperation;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.isolation.portal.api.AccountImport;
import org.bulkhead.isolation.portal.api.CertificateSettings;
import org.bulkhead.isolation.portal.api.CertificateSettings.CertificateInfo;
import org.bulkhead.isolation.portal.api.DirectorySettings;
import org.bulkhead.isolation.portal.api.DirectorySettings.DirectoryInfo;
import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.isolation.portal.api.PortalStatus;
import org.bulkhead.isolation.portal.api.SessionInfo;
import org.bulkhead.isolation.portal.api.SignOutResult;
import org.bulkhead.isolation.portal.api.SsoInfo;
import org.bulkhead.isolation.portal.api.UserInfo;
import org.bulkhead.isolation.portal.api.WebhookSettings;
import org.bulkhead.isolation.portal.api.WebhookSettings.WebhookInfo;
import org.bulkhead.northbound.api.Query;
import org.bulkhead.northbound.api.RequiresRole;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.oidc.api.OidcSettings;

/** The portal's state and settings, and its accounts as a file. */
@Api("portal")
@Path("")
public final class PortalResource extends RestResource {
    public static final class Answer {
        @ApiModelProperty("Shown to the requester")
        public String comment;
    }

    @GET
    @Path("status")
    @ApiOperation("Ports, counts and warnings")
    public PortalStatus status() {
        return portal().status();
    }

    @GET
    @Path("accounts.csv")
    @ApiOperation(value = "Exports the accounts, without passwords", produces = "text/csv")
    public Response exportAccounts() {
        return csvFile("accounts.csv", portal().accounts().exportCsv());
    }

    @Query(AccountImport.Options.class)
    @POST
    @Path("accounts.csv")
    @ApiOperation(
            value = "Adds and updates accounts from CSV, all or none",
            notes = "charset names the encoding if it is not UTF-8",
            consumes = "text/csv")
    public AccountImport importAccounts(InputStream file) {
        return portal().accounts()
                .importCsv(file, queryFields().as(AccountImport.Options.class), progress -> {}, actor());
    }

    @GET
    @Path("users/{name}")
    @ApiOperation("Looks a user and their groups up, as signing in would")
    public UserInfo user(@PathParam("name") String name) {
        return portal().user(name);
    }

    @POST
    @Path("users/{name}/sign-out")
    @ApiOperation("Ends a user's sessions, grants and requests on all devices")
    @RequiresRole(Role.HELPDESK)
    public SignOutResult signOut(@PathParam("name") String name) {
        return portal().signOut(name, actor());
    }

    @DELETE
    @Path("users/{name}/second-factor")
    @ApiOperation("Removes a user's authenticator, and signs them out")
    @RequiresRole(Role.HELPDESK)
    public void resetSecondFactor(@PathParam("name") String name) {
        portal().resetSecondFactor(name, actor());
    }

    @GET
    @Path("sessions")
    @ApiOperation("Who is signed in")
    public List<SessionInfo> sessions() {
        return portal().sessions();
    }

    @DELETE
    @Path("throttles")
    @ApiOperation("Lets throttled users and devices try again at once")
    @RequiresRole(Role.HELPDESK)
    public void unlock() {
        portal().unlock(actor());
    }

    @GET
    @Path("requests")
    @ApiOperation("The requests for approval, newest first")
    public List<AccessRequest> requests() {
        return portal().requests();
    }

    @POST
    @Path("requests/{id}/decline")
    @ApiOperation("Declines a pending request")
    @RequiresRole(Role.APPROVER)
    public AccessRequest decline(@PathParam("id") String id, Answer answer) {
        return portal().decline(id, answer.comment, actor());
    }

    @POST
    @Path("requests/{id}/approve")
    @ApiOperation("Approves a pending request, in place of its approvers")
    @RequiresRole(Role.APPROVER)
    public AccessRequest approve(@PathParam("id") String id, Answer answer) {
        return portal().approve(id, answer.comment, actor());
    }

    @GET
    @Path("directory")
    @ApiOperation("The LDAP or Active Directory settings")
    public DirectoryInfo directory() {
        return portal().directory();
    }

    @PUT
    @Path("directory")
    @ApiOperation("Tries the settings and, if they work, uses them")
    public DirectoryInfo setDirectory(DirectorySettings settings) {
        return portal().setDirectory(Optional.of(settings), actor());
    }

    @DELETE
    @Path("directory")
    @ApiOperation("Stops using the directory, which ends its users' grants")
    public DirectoryInfo removeDirectory() {
        return portal().setDirectory(Optional.empty(), actor());
    }

    @GET
    @Path("sso")
    @ApiOperation("The OpenID provider")
    public SsoInfo sso() {
        return portal().sso();
    }

    @PUT
    @Path("sso")
    @ApiOperation("Tries the settings and, if they work, uses them")
    public SsoInfo setSso(OidcSettings settings) {
        return portal().setSso(Optional.of(settings), actor());
    }

    @DELETE
    @Path("sso")
    @ApiOperation("Stops using the provider, which signs its users out")
    public SsoInfo removeSso() {
        return portal().setSso(Optional.empty(), actor());
    }

    @GET
    @Path("certificate")
    @ApiOperation("The certificate that the portal presents")
    public CertificateInfo certificate() {
        return portal().certificate();
    }

    @PUT
    @Path("certificate")
    @ApiOperation("Presents this certificate")
    public CertificateInfo setCertificate(CertificateSettings settings) {
        return portal().setCertificate(Optional.of(settings), actor());
    }

    @DELETE
    @Path("certificate")
    @ApiOperation("Goes back to a generated certificate")
    public CertificateInfo removeCertificate() {
        return portal().setCertificate(Optional.empty(), actor());
    }

    @GET
    @Path("webhook")
    @ApiOperation("The host to which requests are announced")
    public WebhookInfo webhook() {
        return portal().webhook();
    }

    @PUT
    @Path("webhook")
    @ApiOperation("Announces requests to a URL")
    public WebhookInfo setWebhook(WebhookSettings settings) {
        return portal().setWebhook(Optional.of(settings), actor());
    }

    @DELETE
    @Path("webhook")
    @ApiOperation("Stops announcing requests")
    public WebhookInfo removeWebhook() {
        return portal().setWebhook(Optional.empty(), actor());
    }

    private static PortalService portal() {
        return service(PortalService.class);
    }
}
