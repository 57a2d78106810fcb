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
import javax.ws.rs.core.Response;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.PolicyDocument;
import org.bulkhead.isolation.api.policy.ServiceDocument;
import org.bulkhead.isolation.api.policy.StandingRule;
import org.bulkhead.isolation.review.PolicyProposal;
import org.bulkhead.isolation.web.PolicyEditor.Section;
import org.bulkhead.northbound.api.Query;

/** The policy, whole and by entry. Every change takes If-Match and {@code ?dryRun=true}. */
@Api("policy")
@Path("/")
public final class PolicyResource extends IsolationResource {
    static final class DryRun {
        boolean dryRun;
    }

    @GET
    @Path("policy")
    @ApiOperation(value = "The policy, with its ETag", response = PolicyDocument.class)
    public Response policy() {
        Policy policy = isolation().policy();
        return json(200, policy.document).tag(policy.etag).build();
    }

    @PUT
    @Path("policy")
    @ApiImplicitParams(@ApiImplicitParam(name = "body", paramType = "body", dataTypeClass = PolicyDocument.class))
    @ApiOperation(value = "Replaces the policy", response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response replace(@ApiParam(hidden = true) InputStream document) {
        return changed(200, editor().replace(document));
    }

    @PUT
    @Path("policy/auditMode")
    @ApiOperation(value = "Sets the sources in audit mode", response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response setAuditMode(IsolationRequests.AuditMode request) {
        return changed(200, editor().setAuditMode(request.auditMode));
    }

    @GET
    @Path("policy/proposal")
    @ApiOperation("A policy that would allow what was answered in audit mode")
    public PolicyDocument proposal() {
        return PolicyProposal.of(
                isolation().policy(), isolation().observations(), isolation().bindings());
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
    public List<StandingRule> rules() {
        return isolation().policy().document.rules;
    }

    @POST
    @Path("rules")
    @ApiOperation(value = "Adds a rule", code = 201, response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response addRule(StandingRule entry) {
        return changed(201, editor().add(Section.RULES, entry));
    }

    @GET
    @Path("rules/{name}")
    @ApiOperation("One rule")
    public StandingRule findRule(@PathParam("name") String name) {
        return Section.RULES.find(isolation().policy(), name);
    }

    @PUT
    @Path("rules/{name}")
    @ApiOperation(value = "Adds a rule, or replaces it", response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response putRule(@PathParam("name") String name, StandingRule entry) {
        return changed(200, editor().put(Section.RULES, name, entry));
    }

    @DELETE
    @Path("rules/{name}")
    @ApiOperation(value = "Removes a rule", response = PolicyChangeView.class)
    @Query(DryRun.class)
    public Response removeRule(@PathParam("name") String name) {
        return changed(200, editor().remove(Section.RULES, name));
    }

    private PolicyEditor editor() {
        return new PolicyEditor(isolation(), header("If-Match"), queryFields().as(DryRun.class).dryRun, actor());
    }

    private static Response changed(int status, PolicyChangeView change) {
        return change.applied ? json(status, change).tag(change.etag).build() : ok(change);
    }
}
