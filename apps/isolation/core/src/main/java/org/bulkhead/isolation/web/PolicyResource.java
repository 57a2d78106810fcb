package org.bulkhead.isolation.web;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.InputStream;
import java.util.Locale;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.HeaderParam;
import javax.ws.rs.POST;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.common.rest.RestResource;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.json.PolicyOperations;
import org.bulkhead.isolation.json.PolicyOperations.Section;
import org.bulkhead.isolation.policy.Policy;

/** The policy, whole and by entry. Every change takes If-Match and {@code ?dryRun=true}. */
@Path("/")
public final class PolicyResource extends RestResource {
    private static final String SECTION = "{section: services|rules}";
    private static final String ENTRY = SECTION + "/{name}";

    @HeaderParam("If-Match")
    private String ifMatch;

    @PathParam("section")
    private String section;

    @PathParam("name")
    private String name;

    @GET
    @Path("policy")
    public Response policy() {
        Policy policy = isolation().policy();
        return json(200, policy.toJson()).tag(policy.etag).build();
    }

    @PUT
    @Path("policy")
    public Response replace(InputStream document) {
        return changed(200, changes().replace(document, actor()));
    }

    @PUT
    @Path("policy/auditMode")
    public Response setAuditMode(InputStream stream) {
        return changed(
                200, changes().setAuditMode(body(stream).withFields("auditMode").field("auditMode"), actor()));
    }

    @GET
    @Path("policy/proposal")
    public Response proposal() {
        return ok(isolation().proposal());
    }

    @GET
    @Path(SECTION)
    public Response list() {
        return ok(new PolicyOperations(isolation(), null, false).list(section(), query()));
    }

    @POST
    @Path(SECTION)
    public Response add(InputStream stream) {
        return changed(201, changes().add(section(), body(stream), actor()));
    }

    @GET
    @Path(ENTRY)
    public Response get() {
        return ok(new PolicyOperations(isolation(), null, false).get(section(), name));
    }

    @PUT
    @Path(ENTRY)
    public Response put(InputStream stream) {
        return changed(200, changes().put(section(), name, body(stream), actor()));
    }

    @DELETE
    @Path(ENTRY)
    public Response remove() {
        return changed(200, changes().remove(section(), name, actor()));
    }

    private Section section() {
        return Section.valueOf(section.toUpperCase(Locale.ROOT));
    }

    private PolicyOperations changes() {
        return new PolicyOperations(isolation(), ifMatch, flag("dryRun"));
    }

    private static Response changed(int status, JsonNode change) {
        return change.get("applied").asBoolean()
                ? json(status, change).tag(change.get("etag").asText()).build()
                : ok(change);
    }

    private static IsolationService isolation() {
        return service(IsolationService.class);
    }
}
