package org.bulkhead.northbound.api;

import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.servlet.http.HttpServletRequest;
import javax.ws.rs.Consumes;
import javax.ws.rs.Produces;
import javax.ws.rs.container.ContainerRequestContext;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.Response;
import javax.ws.rs.core.UriInfo;
import org.bulkhead.northbound.relay.RelayedRequestHandler;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.osgi.DefaultServiceDirectory;

/**
 * What every REST resource needs: who is asking, what they sent, and a way to answer.
 *
 * <p>Jersey lets a route without a body take only the types that some reader can turn into an {@code Object}, and
 * answers 415 to the rest. It takes a lone wildcard for no declaration, so there are two types here.
 */
@Consumes({MediaType.WILDCARD, MediaType.APPLICATION_JSON})
@Produces({MediaType.WILDCARD, MediaType.APPLICATION_JSON})
public abstract class RestResource {
    /** The limit for a body that describes one thing. */
    public static final int MAX_BODY_BYTES = 1 << 20;

    @Context
    private HttpServletRequest servlet;

    @Context
    private ContainerRequestContext request;

    @Context
    private UriInfo uri;

    /** Call it in a route, never in a constructor: a node that only relays makes resources too. */
    protected static <T> T service(Class<T> type) {
        return DefaultServiceDirectory.getService(type);
    }

    protected Actor actor() {
        return operator().actor();
    }

    protected final Operator operator() {
        return (Operator) request.getSecurityContext().getUserPrincipal();
    }

    /** The client's, also if it asked another node of the cluster. */
    protected final String address() {
        Object relayed = request.getProperty(RelayedRequestHandler.FROM);
        return relayed == null ? servlet.getRemoteAddr() : (String) relayed;
    }

    /** Null if there is none. */
    protected final String header(String name) {
        return request.getHeaderString(name);
    }

    /** The query's parameters, in a map that the caller may take its own out of. */
    protected Map<String, String> query() {
        return query(uri);
    }

    public static Map<String, String> query(UriInfo uri) {
        Map<String, String> query = new LinkedHashMap<>();
        uri.getQueryParameters().forEach((name, values) -> {
            if (values.size() > 1) {
                throw ApiException.invalid(SafeText.printable(name), "given more than once");
            }
            query.put(name, values.get(0));
        });
        return query;
    }

    /** The query as an object, for a route whose parameters are fields. */
    protected UserInput queryFields() {
        return UserInput.of(query());
    }

    /** A route's only parameter, false if absent. Any other is refused, since a misspelt dry run would be a real one. */
    protected final boolean flag(String name) {
        return queryFields()
                .withFields(name)
                .field(name)
                .optional(UserInput::bool)
                .orElse(false);
    }

    protected static UserInput body(InputStream stream) {
        return UserInput.of(Json.read(stream, MAX_BODY_BYTES));
    }

    protected static Response ok(Object body) {
        return json(200, body).build();
    }

    protected static Response csvFile(String name, String text) {
        return Response.ok(text, "text/csv; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=" + name)
                .header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-store")
                .build();
    }

    protected static Response svg(String chart) {
        return Response.ok(chart, "image/svg+xml; charset=utf-8")
                .header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-store")
                .build();
    }

    protected static Response created(Object body) {
        return json(201, body).build();
    }

    public static Response.ResponseBuilder json(int status, Object body) {
        return Response.status(status)
                .type("application/json; charset=utf-8")
                .header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-store")
                .entity(Json.tree(body).toString());
    }
}
