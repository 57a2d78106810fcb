package org.bulkhead.isolation.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiImplicitParam;
import io.swagger.annotations.ApiImplicitParams;
import io.swagger.annotations.ApiOperation;
import io.swagger.annotations.ApiParam;
import java.io.InputStream;
import java.util.List;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.QueryParam;
import javax.ws.rs.core.Response;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.PolicyRevision;
import org.bulkhead.isolation.api.policy.Enforcement;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.PolicyDocument;
import org.bulkhead.isolation.api.policy.RuleDocument;
import org.bulkhead.isolation.api.policy.ServiceDocument;
import org.bulkhead.isolation.review.PolicyDiff;
import org.bulkhead.isolation.review.PolicyProposal;
import org.bulkhead.isolation.web.PolicyEditor.Section;
import org.bulkhead.northbound.api.Query;
import org.bulkhead.northbound.api.UserDocument;

/** The policy, whole and by entry. Every change takes If-Match and {@code ?dryRun=true}. */
@Api("policy")
@Path("/")
public final class PolicyResource extends IsolationResource {
    @GET
    @Path("policy")
    @ApiOperation(
            value = "The policy, with its ETag",
            response = PolicyDocument.class,
            produces = "application/json, application/yaml")
    public Response policy() {
        return tagged(isolation().policy());
    }

    @PUT
    @Path("policy")
    @ApiImplicitParams(@ApiImplicitParam(name = "body", paramType = "body", dataTypeClass = PolicyDocument.class))
    @ApiOperation(
            value = "Replaces the policy",
            response = PolicyChangeView.class,
            consumes = "application/json, application/yaml")
    @Query(DryRun.class)
    public Response replace(@ApiParam(hidden = true) InputStream document) {
        return changed(200, editor().replace(document, UserDocument.Format.ofMediaType(header("Content-Type"))));
    }

    @PUT
    @Path("policy/auditMode")
    @ApiOperation(value = "Sets the sources in audit mode", response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response setAuditMode(IsolationRequests.AuditMode request) {
        return changed(200, editor().setAuditMode(request.auditMode));
    }

    @PUT
    @Path("policy/enforced")
    @ApiOperation(
            value = "Sets the switches, ports and groups that are left out of audit mode",
            response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response setEnforced(Enforcement request) {
        return changed(200, editor().setEnforced(request));
    }

    @GET
    @Path("policy/revisions")
    @ApiOperation("The policy's revisions, newest first")
    public List<PolicyRevision> revisions() {
        return isolation().history().revisions();
    }

    @GET
    @Path("policy/revisions/{number}")
    @ApiOperation(value = "The policy of one revision", response = PolicyDocument.class)
    public Response revision(@PathParam("number") String number) {
        return tagged(isolation().history().policyAt(IsolationRequests.revisionNumber("number", number)));
    }

    @GET
    @Path("policy/revisions/{number}/diff")
    @ApiOperation("What differs from the revision before, or from another")
    public List<PolicyDiff.Difference> differences(
            @PathParam("number") String number, @QueryParam("since") String since) {
        return IsolationRequests.differences(isolation().history(), number, since);
    }

    @POST
    @Path("policy/revisions/{number}/rollback")
    @ApiOperation(value = "Puts a revision's policy in force, as a new revision", response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response rollBack(@PathParam("number") String number) {
        return changed(200, editor().rollBack(number));
    }

    @GET
    @Path("policy/proposal")
    @ApiOperation(value = "A policy that would allow what worked in audit mode", response = PolicyDocument.class)
    public Response proposal() {
        IsolationService isolation = isolation();
        return document(PolicyProposal.of(
                        isolation.policy(),
                        isolation.observations(),
                        isolation.frameObservations(),
                        isolation.bindings()))
                .build();
    }

    @GET
    @Path("services")
    @ApiOperation("The policy's services")
    public List<ServiceDocument> services() {
        return isolation().policy().document.services;
    }

    @POST
    @Path("services")
    @ApiOperation(value = "Adds a service", code = 201, response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response addService(ServiceDocument entry) {
        return changed(201, editor().add(Section.SERVICES, entry));
    }

    @GET
    @Path("services/{name}")
    @ApiOperation("One service")
    public ServiceDocument findService(@PathParam("name") String name) {
        return Section.SERVICES.find(isolation().policy(), name);
    }

    @PUT
    @Path("services/{name}")
    @ApiOperation(value = "Adds a service, or replaces it", response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response putService(@PathParam("name") String name, ServiceDocument entry) {
        return changed(200, editor().put(Section.SERVICES, name, entry));
    }

    @DELETE
    @Path("services/{name}")
    @ApiOperation(value = "Removes a service", response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response removeService(@PathParam("name") String name) {
        return changed(200, editor().remove(Section.SERVICES, name));
    }

    @GET
    @Path("rules")
    @ApiOperation("The policy's rules")
    public List<RuleDocument> rules() {
        return isolation().policy().document.rules;
    }

    @POST
    @Path("rules")
    @ApiOperation(value = "Adds a rule", code = 201, response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response addRule(RuleDocument entry) {
        return changed(201, editor().add(Section.RULES, entry));
    }

    @GET
    @Path("rules/{name}")
    @ApiOperation("One rule")
    public RuleDocument findRule(@PathParam("name") String name) {
        return Section.RULES.find(isolation().policy(), name);
    }

    @PUT
    @Path("rules/{name}")
    @ApiOperation(value = "Adds a rule, or replaces it", response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response putRule(@PathParam("name") String name, RuleDocument entry) {
        return changed(200, editor().put(Section.RULES, name, entry));
    }

    @DELETE
    @Path("rules/{name}")
    @ApiOperation(value = "Removes a rule", response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response removeRule(@PathParam("name") String name) {
        return changed(200, editor().remove(Section.RULES, name));
    }

    private Response tagged(Policy policy) {
        return document(policy.document).tag(policy.etag).build();
    }

    private Response.ResponseBuilder document(PolicyDocument document) {
        Response.ResponseBuilder reply = json(200, document);
        if (UserDocument.Format.ofMediaType(header("Accept")) == UserDocument.Format.YAML) {
            reply.type("application/yaml; charset=utf-8").entity(UserDocument.toYaml(document));
        }
        return reply;
    }
}
