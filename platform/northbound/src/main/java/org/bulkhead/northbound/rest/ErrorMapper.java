package org.bulkhead.northbound.rest;

import javax.ws.rs.WebApplicationException;
import javax.ws.rs.core.Response;
import javax.ws.rs.ext.ExceptionMapper;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.northbound.api.ErrorReply;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.runtime.api.ApiException;
import org.onlab.osgi.ServiceNotFoundException;

/** Turns every failure into {@code {"code", "message"}}. The text of an unexpected one goes to the log alone. */
@Slf4j
public final class ErrorMapper implements ExceptionMapper<Exception> {

    @Override
    public Response toResponse(Exception failure) {
        if (failure instanceof ApiException) {
            return error(((ApiException) failure).code(), failure.getMessage());
        }
        if (failure instanceof WebApplicationException) {
            return error(((WebApplicationException) failure).getResponse().getStatus(), failure.getMessage());
        }
        if (failure instanceof ServiceNotFoundException) {
            return error(503, "the app is not running; if it does not start, ONOS's log says why");
        }
        log.error("A request failed", failure);
        return error(500, "internal error; ONOS's log has the details");
    }

    private static Response error(int code, String message) {
        return RestResource.json(code, new ErrorReply(code, message)).build();
    }
}
