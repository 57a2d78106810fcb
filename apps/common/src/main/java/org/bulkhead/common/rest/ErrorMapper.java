package org.bulkhead.common.rest;

import javax.ws.rs.WebApplicationException;
import javax.ws.rs.core.Response;
import javax.ws.rs.ext.ExceptionMapper;
import org.bulkhead.common.Problem;
import org.bulkhead.common.json.Json;
import org.onlab.osgi.ServiceNotFoundException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns every failure into {@code {"code", "message"}}. The text of an unexpected one goes to the log alone. */
public final class ErrorMapper implements ExceptionMapper<Exception> {
    private static final Logger log = LoggerFactory.getLogger(ErrorMapper.class);

    @Override
    public Response toResponse(Exception failure) {
        if (failure instanceof Problem) {
            return error(((Problem) failure).code(), failure.getMessage());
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
        return RestResource.json(code, Json.object().put("code", code).put("message", message))
                .build();
    }
}
